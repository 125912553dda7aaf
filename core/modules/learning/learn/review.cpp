#include "modules/learning/learn/commands.hpp"

#include "modules/learning/learn/memory.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::learn {
namespace {

Json item_called(const std::vector<Json>& items, std::string_view id, std::string_view lister) {
  const auto found = std::ranges::find_if(
      items, [&](const Json& item) { return text::equals_ignoring_case(item["id"].view(), id); });
  if (found == items.end()) {
    throw Error(text::format("{}; `openwolf {}` lists the ids",
                             id.empty() ? "give an id" : text::format("there is no '{}'", id),
                             lister));
  }
  return *found;
}

// A source reads "AGENT session ID, line N".
Json session_of(const Json& item) {
  const std::string_view source = item["source"].view();
  const std::vector<std::string_view> words = text::split(source.substr(0, source.find(',')), ' ');
  return Json::object({{"agent", words.front()}, {"id", words.back()}});
}

std::string listing(const std::vector<Json>& items, bool with_checks) {
  std::string out;
  for (const Json& item : items) {
    out += text::format("{}  {}\n", item["id"].view(), item["text"].view());
    if (with_checks && !item["forbid"].view().empty()) {
      out += text::format("  would deny a write that adds: {}\n", item["forbid"].view());
    }
    out += text::format("  from {}\n", item["source"].view());
  }
  return out;
}

} // namespace

Result review_rules(const Host& host, const Json& arguments) {
  const Memory memory(host);
  std::vector<std::pair<Json, bool>> decisions;
  for (const std::string_view verdict : {"accept", "reject"}) {
    for (const std::string& id : arguments[verdict].strings()) {
      const Json rule = item_called(memory.proposed_rules(), id, "learn review");
      if (std::ranges::any_of(decisions, [&](const auto& each) { return each.first == rule; })) {
        throw Error(text::format("{} is named twice; accept or reject it once", id));
      }
      decisions.emplace_back(rule, verdict == "accept");
    }
  }
  Json decided = Json::array();
  std::string out;
  for (const auto& [rule, accepted] : decisions) {
    Json entry;
    if (accepted) {
      const Json forbid =
          rule["forbid"].view().empty() ? Json::array() : Json::array({rule["forbid"]});
      entry = host.invoke("remember",
                          Json::object({{"text", text::format("{} (From {}.)", rule["text"].view(),
                                                              rule["source"].view())},
                                        {"section", "do-not-repeat"},
                                        {"forbid", forbid},
                                        {"session", session_of(rule)}}))["id"];
    }
    memory.close(rule["id"].view());
    decided.push(Json::object({{"id", rule["id"]}, {"accepted", accepted}, {"entry", entry}}));
    out += accepted ? text::format("Accepted {} as {}.\n", rule["id"].view(), entry.view())
                    : text::format("Rejected {}.\n", rule["id"].view());
  }
  const std::vector<Json> proposed = memory.proposed_rules();
  out += proposed.empty() ? "No rule is proposed."
                          : listing(proposed, true) + "Decide with --accept ID or --reject ID.";
  return {Json::object({{"proposed", Json::array_of(proposed)}, {"decided", decided}}), out};
}

Result manage_preferences(const Host& host, const Json& arguments) {
  const Memory memory(host);
  std::vector<Json> items = memory.preferences();
  if (arguments["action"] == "list") {
    return {Json::object({{"preferences", Json::array_of(items)}}),
            items.empty() ? "Nothing has been learned about you." : listing(items, false)};
  }
  if (arguments["action"] == "rm") {
    items = {item_called(items, arguments["id"].view(), "memory")};
  } else if (arguments.has("id")) {
    throw Error("`memory clear` takes no id; `openwolf memory rm ID` deletes one preference");
  }
  const bool dry_run = arguments["dry_run"].boolean();
  for (const Json& item : dry_run ? std::vector<Json>() : items) {
    memory.close(item["id"].view());
  }
  return {Json::object({{"removed", Json::array_of(items)}, {"dry_run", dry_run}}),
          text::format("{} {}.", dry_run ? "Would delete" : "Deleted",
                       text::counted(std::ssize(items), "preference"))};
}

} // namespace wolf::learn
