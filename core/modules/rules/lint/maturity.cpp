#include "modules/rules/lint/lint.hpp"

#include "formats/cerebrum.hpp"
#include "formats/format_version.hpp"
#include "formats/names.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::lint {
namespace {

constexpr int64_t stable_days = 30;

std::string day(int64_t days_ago) {
  return platform::local_time(platform::now_ms() - days_ago * 86'400'000, "%Y-%m-%d");
}

bool is_in_ci() {
  const std::string ci = platform::environment("CI");
  return !ci.empty() && ci != "false" && ci != "0";
}

Json state_in(const std::optional<std::string>& stored) {
  Json state = Json::parse(stored.value_or(R"({"version": 1, "first_seen": {}})"));
  if (!state["first_seen"].is_object() && !knowledge::is_from_newer_version(state)) {
    throw Error("it has no \"first_seen\" object");
  }
  return state;
}

// The day since which each entry is unchanged, by id.
Json first_seen_in(std::string_view cerebrum, const Json& state, bool is_first_run) {
  const std::string today = day(0);
  Json first_seen = Json::object();
  for (const knowledge::Entry& entry : knowledge::read_cerebrum(cerebrum).entries) {
    // An id that turns up after the first run is new or reworded, whatever date the entry bears.
    const bool trusts_date = is_first_run && !entry.date.empty() && entry.date < today;
    Json known = state["first_seen"][entry.id];
    for (const std::string& part : entry.part_ids) {
      known = known.is_string() ? known : state["first_seen"][part];
    }
    first_seen.set(entry.id, known.is_string() ? known.string() : trusts_date ? entry.date : today);
  }
  return first_seen;
}

} // namespace

Json maturity_of(const Host& host, std::string_view cerebrum, Findings& findings) {
  const std::optional<std::string> stored = host.notes().read(knowledge::maturity_file);
  Json state;
  try {
    state = state_in(stored);
    knowledge::require_known_version(state, "it");
  } catch (const Error& error) {
    findings.add_alone({"maturity/unreadable", std::string(knowledge::maturity_file), 0,
                        knowledge::is_from_newer_version(state)
                            ? error.what()
                            : text::format("{}; correct or delete it", error.what())});
    return {};
  }
  const Json first_seen = first_seen_in(cerebrum, state, !stored);
  const std::string settled = day(stable_days);
  const int64_t stable = std::ranges::count_if(
      first_seen.items(), [&](const Json& since) { return since.view() <= settled; });
  if ((!stored || first_seen != state["first_seen"]) && !is_in_ci()) {
    const std::string text = state.set("first_seen", first_seen).pretty();
    host.notes().edit(knowledge::maturity_file,
                      [&](auto /*current*/) { return std::optional(text); }, {.verbatim = true});
  }
  return Json::object({{"stable", stable},
                       {"fresh", static_cast<int64_t>(first_seen.size()) - stable},
                       {"stableDays", stable_days},
                       {"firstRun", !stored}});
}

Maturity::Reply maturity_of_each(const Host& host) {
  const std::optional<std::string> stored = host.notes().read(knowledge::maturity_file);
  Json state;
  try {
    state = state_in(stored);
  } catch (const Error& error) {
    throw Error(
        text::format(".wolf/{}: {}; correct or delete it", knowledge::maturity_file, error.what()));
  }
  const std::string cerebrum = host.notes().read(knowledge::cerebrum_file).value_or("");
  const std::string settled = day(stable_days);
  Maturity::Reply reply{.stableDays = stable_days};
  for (const auto& [id, since] : first_seen_in(cerebrum, state, !stored).members()) {
    reply.entries[id] = {.since = since.string(), .stable = since.view() <= settled};
  }
  return reply;
}

} // namespace wolf::lint
