#include "adapters/common/patch/patch.hpp"

#include "fuzz/target.hpp"

#include <algorithm>

namespace wolf::fuzz {
namespace {

bool is_same(const OwnedFile& left, const OwnedFile& right) {
  return left.path == right.path && left.previous_path == right.previous_path &&
         left.change == right.change && left.added == right.added && left.removed == right.removed;
}

} // namespace

void check(std::string_view input) {
  const std::vector<OwnedFile> files = patch::files_of(input);
  std::string taken;
  for (const OwnedFile& file : files) {
    require(!file.path.empty() && !text::contains(file.path, "\n"), "a path is one line");
    require(file.added.empty() || file.added.ends_with('\n'), "added text is whole lines");
    require(file.change == Change::modify || file.removed.empty(), "only an update removes lines");
    taken.append(file.path).append(file.previous_path).append(file.added).append(file.removed);
  }
  require(taken.size() <= input.size(), "nothing is made up");
  require(!is_utf8(input) || is_utf8(taken), "no character is cut");
  if (is_clean(input)) {
    require(std::ranges::equal(files, patch::files_of(as_from_windows(input)), is_same),
            "CRLF and a BOM change nothing");
  }
}

} // namespace wolf::fuzz
