#include "fuzz/target.hpp"
#include "util/git/diff.hpp"
#include "util/git/index.hpp"

namespace wolf::fuzz {

void check(std::string_view input) {
  for (const git::DiffFile& file : git::files_in_diff(input)) {
    for (const git::Hunk& hunk : file.hunks) {
      require(hunk.added.size() + hunk.removed.size() <= input.size(),
              "a hunk is part of its diff");
    }
  }
  for (const size_t hash_size : {20U, 32U}) {
    const std::optional<bool> early =
        git::index_lists(input.substr(0, input.size() / 2), "src/a.js", hash_size);
    const std::optional<bool> whole = git::index_lists(input, "src/a.js", hash_size);
    require(early != true || whole == true, "what the start of an index lists, the whole lists");
  }
}

} // namespace wolf::fuzz
