#include "modules/output/groups.hpp"

#include "lib/platform/paths.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"

#include <algorithm>
#include <map>

namespace wolf::output {
namespace {

using Groups = std::span<const Group>;

constexpr int64_t title_percent = 75;
constexpr int64_t remainder_cost = 4; // Of "… 12 more".

std::string title_of(const Group& group) {
  return clipped(group.path) + (group.detail.empty() ? "" : " ") + group.detail;
}

// Where the groups that got no title lie.
std::string summary_of(Groups rest, std::string_view noun) {
  constexpr size_t most_folders = 6;
  std::map<std::string_view, size_t> counts;
  for (const Group& group : rest) {
    const std::string_view path = std::string_view(group.path).substr(0, group.path.size() - 1);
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

// How many items of each group fit, dealt out in rounds.
std::vector<size_t> deal(const std::vector<const Group*>& groups, int64_t budget) {
  std::vector<size_t> counts(groups.size());
  for (size_t round = 0, dealt = 1; dealt > 0; ++round) {
    dealt = 0;
    for (size_t index = 0; index < groups.size(); ++index) {
      const std::vector<std::string>& items = groups[index]->items;
      if (counts[index] != round || round >= items.size()) {
        continue;
      }
      const int64_t cost = cost_of(items[round]) + 1 + (round == 0 ? remainder_cost : 0);
      if (cost <= budget) {
        budget -= cost;
        ++counts[index];
        ++dealt;
      }
    }
  }
  return counts;
}

std::string draw_group(const Group& group, size_t count, bool on_one_line) {
  constexpr size_t fewest_with_tail = 6;
  const bool has_tail = count >= fewest_with_tail && count < group.items.size();
  std::vector<std::string> shown(group.items.begin(),
                                 group.items.begin() + static_cast<ptrdiff_t>(count));
  if (count > 0 && count < group.items.size()) {
    shown.push_back(text::format("… {} more", group.items.size() - count));
  }
  if (has_tail) {
    shown.erase(shown.end() - 2);
    shown.push_back(group.items.back());
  }
  const std::string_view lead = shown.empty() ? std::string_view(group.brief)
                                : on_one_line ? ": "
                                              : "\n ";
  return title_of(group).append(lead) + text::join(shown, on_one_line ? ", " : "\n ") + "\n";
}

} // namespace

void Grouped::add_stray(std::string_view line, size_t index) {
  constexpr size_t opening_lines = 3;
  if (!text::trim(line).empty() &&
      (index < opening_lines || is_complaint(line) || speaks_of_trouble(line))) {
    vital.push_back(clipped_trouble(line));
  }
}

std::string draw_groups(const Grouped& grouped, int64_t budget) {
  std::string text;
  for (const std::string& line : grouped.vital) {
    text.append(line).append("\n");
  }
  budget = std::max(budget - cost_of(text), budget / 2);

  // The last group always has its title, so that the reader sees where the output ends.
  const Groups all = grouped.groups;
  std::vector<const Group*> titled;
  int64_t spent = cost_of(title_of(all.back()) + all.back().brief);
  for (const Group& group : all.first(all.size() - 1)) {
    const int64_t cost = cost_of(title_of(group) + group.brief);
    if (spent + cost > budget * title_percent / 100) {
      break;
    }
    spent += cost;
    titled.push_back(&group);
  }
  const Groups rest = all.subspan(titled.size(), all.size() - 1 - titled.size());
  const std::string summary = rest.empty() ? "" : summary_of(rest, grouped.noun);
  titled.push_back(&all.back());

  const std::vector<size_t> counts = deal(titled, budget - spent - cost_of(summary));
  for (size_t index = 0; index < titled.size(); ++index) {
    text += index + 1 == titled.size() ? summary : "";
    text += draw_group(*titled[index], counts[index], grouped.has_short_items);
  }
  return text;
}

} // namespace wolf::output
