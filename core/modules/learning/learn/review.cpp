#include "modules/learning/learn/commands.hpp"

#include "contracts/cerebrum.hpp"
#include "formats/stated_rules.hpp"
#include "modules/learning/learn/memory.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::learn {
namespace {

Item item_called(const std::vector<Item>& items, std::string_view id, std::string_view lister) {
  const auto found = std::ranges::find_if(
      items, [&](const Item& item) { return text::equals_ignoring_case(item.id, id); });
  if (found == items.end()) {
    throw Error(text::format("{}; `openwolf {}` lists the ids",
                             id.empty() ? "give an id" : text::format("there is no '{}'", id),
                             lister));
  }
  return *found;
}

// A source reads "AGENT session ID, line N".
cerebrum::Remember::Origin session_of(const Item& item) {
  const std::string_view source = item.source;
  const std::vector<std::string_view> words = text::split(source.substr(0, source.find(',')), ' ');
  return {.agent = std::string(words.front()), .id = std::string(words.back())};
}

cerebrum::Remember::Request request_for(const Item& rule) {
  cerebrum::Remember::Request request{.text = text::format("{} (From {}.)", rule.text, rule.source),
                                      .section = "do-not-repeat",
                                      .from_root = true,
                                      .session = session_of(rule)};
  for (const std::string& line : rule.checks) {
    knowledge::add_checks(request, knowledge::split_checks(line, true, true).checks);
  }
  return request;
}

std::string listing(const std::vector<Item>& items) {
  std::string out;
  for (const Item& item : items) {
    out += text::format("{}  {}\n", item.id, item.text);
    for (const std::string& check : item.checks) {
      out += text::format("  {}\n", check);
    }
    out += text::format("  from {}, {}\n", item.source, item.time.substr(0, 10));
  }
  return out;
}

} // namespace

Result review_rules(const Host& host, const Review::Request& arguments) {
  const Memory memory(host);
  std::vector<std::pair<Item, bool>> decisions;
  for (const bool accepted : {true, false}) {
    for (const std::string& id : accepted ? arguments.accept : arguments.reject) {
      const Item rule = item_called(memory.proposed_rules(), id, "learn review");
      if (std::ranges::any_of(decisions,
                              [&](const auto& each) { return each.first.id == rule.id; })) {
        throw Error(text::format("{} is named twice; accept or reject it once", id));
      }
      decisions.emplace_back(rule, accepted);
    }
  }
  Review::Reply reply;
  std::string out;
  for (const auto& [rule, accepted] : decisions) {
    OrNull<std::string> entry;
    if (accepted) {
      entry.emplace(call<cerebrum::Remember>(host, request_for(rule)).id);
    }
    memory.close(rule.id);
    reply.decided.push_back({.id = rule.id, .accepted = accepted, .entry = entry});
    out += entry ? text::format("Accepted {} as {}.\n", rule.id, *entry)
                 : text::format("Rejected {}.\n", rule.id);
  }
  reply.proposed = memory.proposed_rules();
  out += reply.proposed.empty()
             ? "No rule is proposed."
             : listing(reply.proposed) + "Decide with --accept ID or --reject ID.";
  return answer<Review>(reply, out);
}

Result manage_preferences(const Host& host, const Preferences::Request& arguments) {
  const Memory memory(host);
  std::vector<Item> items = memory.preferences();
  if (arguments.action == "list") {
    return answer<Preferences>({.preferences = items}, items.empty()
                                                           ? "Nothing has been learned about you."
                                                           : listing(items));
  }
  if (arguments.action == "rm") {
    items = {item_called(items, arguments.id.value_or(""), "memory")};
  } else if (arguments.id) {
    throw Error("`memory clear` takes no id; `openwolf memory rm ID` deletes one preference");
  }
  const bool dry_run = arguments.dry_run;
  for (const Item& item : dry_run ? std::vector<Item>() : items) {
    memory.close(item.id);
  }
  return {Json::object({{"removed", to_wire(items)}, {"dry_run", dry_run}}),
          text::format("{} {}.", dry_run ? "Would delete" : "Deleted",
                       text::counted(std::ssize(items), "preference"))};
}

} // namespace wolf::learn
