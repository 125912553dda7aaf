// Renames that anatomy.md has yet to learn of, so that a description follows its file.
#pragma once

#include <openwolf/host.hpp>

#include <map>
#include <string>

namespace wolf::anatomy {

using Renames = std::map<std::string, std::string>; // From the old path to the new.

void add_rename(const std::string& from, const std::string& to, Renames& renames);

Renames waiting_renames(const Host& host);
void let_renames_wait(const Host& host, const Renames& later);
void forget_renames(const Host& host);

} // namespace wolf::anatomy
