#include "util/git/blobs.hpp"

#include "util/platform/digests.hpp"
#include "util/platform/launch.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

namespace wolf::git {

std::string blob_id(std::string_view content) {
  const std::string header = "blob " + std::to_string(content.size()) + '\0';
  return platform::sha1_of({header, content});
}

std::map<std::string, std::string> read_blobs(const std::string& folder,
                                              const std::vector<std::string>& ids) {
  if (ids.empty()) {
    return {};
  }
  // A partial clone would fetch a missing blob, with the programs that its config names.
  const platform::Launch git{
      {"git", "-C", folder, "-c", "core.fsmonitor=false", "cat-file", "--batch"},
      {{"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}}};
  const std::string output = platform::output_for(git, text::join(ids, "\n") + "\n").value_or("");
  // Each is "ID blob SIZE", its content and a line end, or else "ID missing".
  std::map<std::string, std::string> blobs;
  for (std::string_view rest = output; rest.find('\n') != rest.npos;) {
    const std::vector<std::string_view> header = text::split(rest.substr(0, rest.find('\n')), ' ');
    rest.remove_prefix(rest.find('\n') + 1);
    if (size_t size = 0; header.size() == 3) {
      std::from_chars(header[2].data(), header[2].data() + header[2].size(), size);
      blobs.emplace(header[0], rest.substr(0, size));
      rest.remove_prefix(std::min(size + 1, rest.size()));
    }
  }
  return blobs;
}

} // namespace wolf::git
