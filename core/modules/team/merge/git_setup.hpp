// Tells git of the merge driver: which files take it, in .wolf/.gitattributes, and what it is, in
// the clone's own config, since git lets no repository bring a command along.
#pragma once

#include <openwolf/host.hpp>

namespace wolf::merge {

Result set_up(const Host& host, const Json& arguments);
Result status(const Host& host);
Result take_down(const Host& host, const Json& arguments);

} // namespace wolf::merge
