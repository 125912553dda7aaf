// What the module answers: events, commands and services.
#pragma once

#include "contracts/cerebrum.hpp"
#include "contracts/open.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

void answer_event(const Host& host, const Event& event, Reply& reply);

Result remember(const Host& host, const Remember::Request& request);
Result forget(const Host& host, const Forget::Request& request);
Result list_rules(const Host& host, const Rules::Request& request);

open::Init::Reply init(const Host& host);
open::Status::Reply status(const Host& host);
open::Digest::Reply digest(const Host& host, std::string_view lang);

} // namespace wolf::cerebrum
