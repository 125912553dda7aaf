#include "modules/output/groups.hpp"

#include "modules/output/rows.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace wolf::output {
namespace {

constexpr int64_t title_percent = 75;
constexpr int64_t more_cost = 4; // Of "… 12 more".
// So many matches in source files are a list of places to visit, of which a part is no use.
constexpr size_t most_whole_items = 120;

std::string title_of(const Group& group) {
  return clipped(group.path) + (group.detail.empty() ? "" : " ") + group.detail;
}

// Where the groups that got no title lie.
std::string summary_of(const std::vector<const Group*>& rest, std::string_view noun) {
  constexpr size_t most_folders = 6;
  std::map<std::string_view, size_t> counts;
  for (const Group* group : rest) {
    const std::string_view path = std::string_view(group->path).substr(0, group->path.size() - 1);
    ++counts[platform::parent_of(path)];
  }
  std::vector<std::pair<std::string_view, size_t>> folders(counts.begin(), counts.end());
  std::ranges::stable_sort(folders, std::greater(), [](const auto& each) { return each.second; });
  std::string line = "… " + text::counted(std::ssize(rest), "more " + std::string(noun));
  for (size_t index = 0; index < std::min(folders.size(), most_folders); ++index) {
    const auto& [folder, count] = folders[index];
    line += text::format("{} {} in {}/", index == 0 ? ":" : ",", count,
                         folder.empty() ? "." : clipped(folder));
  }
  return line + (folders.size() > most_folders ? ", …\n" : "\n");
}

// What is shown of one group.
class Choice {
public:
  explicit Choice(const Group& group)
      : group_(&group), order_(group.items.size()), is_shown_(group.items.size()) {
    constexpr ptrdiff_t place_of_last = 5;
    std::iota(order_.begin(), order_.end(), size_t{0});
    if (std::ssize(order_) > place_of_last) {
      std::rotate(order_.begin() + place_of_last, order_.end() - 1, order_.end());
    }
    std::ranges::stable_sort(order_, {}, [&](size_t at) { return group.items[at].commonness; });
  }

  const Group& group() const { return *group_; }
  size_t commonness() const { return group_->items[order_.front()].commonness; }
  bool has_title() const { return has_title_; }

  int64_t title_cost() const { return cost_of(title_of(*group_) + group_->brief); }
  void take_title() { has_title_ = true; }

  // Shows the rarest item that is left, if `budget` allows.
  bool take_item(int64_t& budget) {
    if (!has_title_ || taken_ == order_.size()) {
      return false;
    }
    const size_t at = order_[taken_];
    const bool opens_gap = taken_ == 0 || (at > 0 && !is_shown_[at - 1]);
    const int64_t cost = cost_of(group_->items[at].text) + 1 + (opens_gap ? more_cost : 0);
    if (cost > budget) {
      return false;
    }
    budget -= cost;
    is_shown_[at] = true;
    ++taken_;
    return true;
  }

  std::string draw(bool on_one_line) const {
    if (taken_ == 0) {
      return title_of(*group_) + group_->brief + "\n";
    }
    std::vector<std::string> shown;
    size_t left_out = 0;
    for (size_t at = 0; at <= is_shown_.size(); ++at) {
      if (at < is_shown_.size() && !is_shown_[at]) {
        ++left_out;
        continue;
      }
      if (left_out > 0) {
        shown.push_back(text::format("… {} more", std::exchange(left_out, 0)));
      }
      if (at < is_shown_.size()) {
        shown.push_back(group_->items[at].text);
      }
    }
    return title_of(*group_) + (on_one_line ? ": " : "\n ") +
           text::join(shown, on_one_line ? ", " : "\n ") + "\n";
  }

private:
  const Group* group_;
  std::vector<size_t> order_;
  std::vector<bool> is_shown_;
  size_t taken_ = 0;
  bool has_title_ = false;
};

// Titles, and then items in rounds, the rarest first. Gives what it has spent.
int64_t deal(std::vector<Choice*> choices, int64_t budget) {
  if (choices.empty()) {
    return 0;
  }
  // The last group always has its title, so that the reader sees where the output ends.
  int64_t left = budget - choices.back()->title_cost();
  choices.back()->take_title();
  std::ranges::stable_sort(choices, {}, &Choice::commonness);
  for (Choice* choice : choices) {
    if (!choice->has_title() &&
        left - choice->title_cost() >= budget / 100 * (100 - title_percent)) {
      left -= choice->title_cost();
      choice->take_title();
    }
  }
  while (!choices.empty()) {
    std::erase_if(choices, [&](Choice* choice) { return !choice->take_item(left); });
  }
  return budget - left;
}

} // namespace

std::string draw_groups(const Grouped& grouped, int64_t budget) {
  std::string text = rare_among(grouped.strays, budget / 2);
  if (grouped.context_lines > 0) {
    text += text::format("… {} around the matches\n", text::counted(grouped.context_lines, "line"));
  }
  budget = std::max(budget - cost_of(text), budget / 2);

  std::vector<Choice> choices(grouped.groups.begin(), grouped.groups.end());
  std::vector<Choice*> first;
  std::vector<Choice*> second;
  size_t items = 0;
  for (Choice& choice : choices) {
    (choice.group().is_secondary ? second : first).push_back(&choice);
    items += choice.group().is_secondary ? 0 : choice.group().items.size();
  }
  const int64_t reserve = second.empty() ? 0 : budget / 5;
  const bool keeps_all = items <= most_whole_items && !grouped.has_short_items;
  const int64_t spent = deal(first, keeps_all ? INT32_MAX : budget - reserve);
  deal(second, std::max(budget - spent, reserve));

  std::vector<const Group*> rest;
  for (const Choice& choice : choices) {
    if (choice.has_title()) {
      text += choice.draw(grouped.has_short_items);
    } else {
      rest.push_back(&choice.group());
    }
  }
  return text + (rest.empty() ? "" : summary_of(rest, grouped.noun));
}

} // namespace wolf::output
