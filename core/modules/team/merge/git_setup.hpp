// Tells git of the merge driver: which files take it, in .wolf/.gitattributes, and what it is, in
// the clone's own config, since git lets no repository bring a command along.
#pragma once

#include "contracts/open.hpp"

#include <openwolf/host.hpp>

namespace wolf::merge {

open::Init::Reply set_up(const Host& host, bool in_hook);
open::Status::Reply status(const Host& host);
open::Uninstall::Reply take_down(const Host& host, bool dry_run);

} // namespace wolf::merge
