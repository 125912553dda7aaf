#pragma once

#include "contracts/open.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

open::Init::Reply init(const Host& host);
open::Status::Reply status(const Host& host);
open::Digest::Reply digest(const Host& host, std::string_view lang);

} // namespace wolf::cerebrum
