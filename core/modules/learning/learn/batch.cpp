#include "modules/learning/learn/batch.hpp"

#include "util/platform/calendar.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace wolf::learn {
namespace {

constexpr size_t batch_bytes = 24'000;
constexpr size_t shortest_turn = 8; // "yes" and "go on" teach nothing.
constexpr size_t longest_turn = 2000;
constexpr size_t context_bytes = 200;
constexpr size_t preferences_bytes = 6000;
constexpr size_t skill_bodies_bytes = 16'000;

std::string_view suffix_within(std::string_view text, size_t bytes) {
  return text.substr(text::prefix_within(text, text.size() - std::min(text.size(), bytes)).size());
}

// What is said of a pasted log comes before it or after it.
std::string without_middle(std::string_view text) {
  return text.size() <= longest_turn
             ? std::string(text)
             : std::string(text::prefix_within(text, longest_turn / 2)) + " […] " +
                   std::string(suffix_within(text, longest_turn / 2));
}

// A correction answers the agent's last words, and a recurring task shows in what it did next.
Json shown(std::span<const ShownTurn> turns, size_t at) {
  const auto is_users = [](const ShownTurn& turn) { return turn.role == "user"; };
  Json entry = Json::object();
  for (size_t before = at; before-- > 0 && !is_users(turns[before]);) {
    if (turns[before].role == "assistant" && !turns[before].text.empty()) {
      entry.set("agent", text::one_line(suffix_within(turns[before].text, context_bytes)));
      break;
    }
  }
  entry.set("user", without_middle(turns[at].text));
  std::vector<std::string> actions;
  for (size_t after = at + 1; after < turns.size() && !is_users(turns[after]); ++after) {
    for (const std::string& action : turns[after].actions) {
      actions.push_back(text::shortened(action, 50));
    }
  }
  return actions.empty()
             ? entry
             : entry.set("then", text::prefix_within(text::join(actions, "; "), context_bytes));
}

} // namespace

bool Batch::add(ShownSession conversation, int64_t done) {
  const std::vector<ShownTurn> turns =
      std::exchange(conversation.entries, {}).value_or(std::vector<ShownTurn>());
  const int64_t ended = platform::parse_time(conversation.ended).value_or(0);
  Stretch stretch{std::move(conversation), done};
  for (; stretch.turns_read < std::ssize(turns); ++stretch.turns_read) {
    const auto at = static_cast<size_t>(stretch.turns_read);
    if (turns[at].role != "user" || text::trim(turns[at].text).size() < shortest_turn) {
      continue;
    }
    const Json entry = shown(turns, at);
    if (bytes_ + entry.dump().size() > batch_bytes) {
      break;
    }
    bytes_ += entry.dump().size();
    const int64_t time = platform::parse_time(turns[at].time).value_or(0);
    stretch.said.push_back({turns[at].line, time > 0 ? time : ended, turns[at].text, entry});
  }
  const bool is_whole = stretch.turns_read >= std::ssize(turns);
  if (is_whole || !stretch.said.empty()) {
    // The oldest first, as the model is told.
    stretches_.insert(stretches_.begin(), std::move(stretch));
  }
  return is_whole;
}

std::string Batch::prompt(const std::vector<Item>& preferences,
                          const std::vector<skills::Manage::Item>& skills) const {
  Json known_preferences = Json::object();
  for (size_t bytes = 0; const Item& item : preferences) {
    if (bytes += item.text.size(); bytes <= preferences_bytes) {
      known_preferences.set(item.id, item.text);
    }
  }
  Json known_skills = Json::array();
  for (size_t bytes = 0; const auto& skill : skills) {
    Json entry = Json::object({{"name", skill.name}, {"description", skill.description}});
    bytes += skill.body.size();
    known_skills.push(bytes <= skill_bodies_bytes ? entry.set("body", skill.body) : entry);
  }
  std::string prompt =
      Json::object({{"preferences", known_preferences}, {"skills", known_skills}}).dump();
  for (const Stretch& stretch : stretches_) {
    prompt += stretch.said.empty()
                  ? ""
                  : "\n\n# Conversation of " + stretch.conversation.ended.substr(0, 10);
    for (const Said& said : stretch.said) {
      prompt += "\n" + said.shown.dump();
    }
  }
  return prompt;
}

} // namespace wolf::learn
