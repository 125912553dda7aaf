#include "formats/lineage.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::knowledge {

std::string succession_line(std::string_view old_id, std::string_view new_id) {
  return text::format("<!-- {} became {} -->\n", old_id, new_id);
}

Lineage::Lineage(std::string_view archive, const std::vector<Entry>& in_force) {
  std::set<std::string_view> current;
  for (const Entry& entry : in_force) {
    current.insert(entry.id);
  }
  for (const std::string_view line : text::lines(archive)) {
    const std::vector<std::string_view> words = text::split(text::trim(line), ' ');
    // An entry that was moved back has its history to itself again.
    if (words.size() == 5 && words[0] == "<!--" && words[2] == "became" &&
        !current.contains(words[1])) {
      predecessors_.emplace(words[3], words[1]);
    }
  }
}

std::vector<std::string> Lineage::other_ids(const Entry& entry) const {
  std::vector<std::string> ids = entry.part_ids;
  ids.insert(ids.begin(), entry.id);
  for (size_t at = 0; at < ids.size(); ++at) {
    for (auto [each, end] = predecessors_.equal_range(ids[at]); each != end; ++each) {
      if (std::ranges::find(ids, each->second) == ids.end()) {
        ids.push_back(each->second);
      }
    }
  }
  ids.erase(ids.begin());
  return ids;
}

} // namespace wolf::knowledge
