#include "modules/index/anatomy/renames.hpp"

#include "formats/salvage.hpp"
#include "util/platform/files.hpp"

namespace wolf::anatomy {
namespace {

constexpr std::string_view renames_file = "state/renames.json";

Renames renames_in(std::string_view bytes) {
  Renames renames;
  for (const auto& [from, to] : knowledge::salvaged_json(bytes).members()) {
    renames.emplace(from, to.view());
  }
  return renames;
}

} // namespace

void add_rename(const std::string& from, const std::string& to, Renames& renames) {
  for (auto& [first, latest] : renames) {
    latest = latest == from ? to : latest;
  }
  renames.emplace(from, to);
}

Renames waiting_renames(const Host& host) {
  const std::optional<std::string> bytes = platform::read_file(host.notes().locate(renames_file));
  return bytes ? renames_in(*bytes) : Renames();
}

void let_renames_wait(const Host& host, const Renames& later) {
  const auto joined = [&](std::optional<std::string_view> current) {
    Renames renames = renames_in(current.value_or("{}"));
    for (const auto& [from, to] : later) {
      add_rename(from, to, renames);
    }
    Json all = Json::object();
    for (const auto& [from, to] : renames) {
      all.set(from, to);
    }
    return std::optional(all.dump());
  };
  if (!later.empty()) {
    host.notes().edit(renames_file, joined, {.verbatim = true, .derived = true});
  }
}

void forget_renames(const Host& host) { platform::remove_file(host.notes().locate(renames_file)); }

} // namespace wolf::anatomy
