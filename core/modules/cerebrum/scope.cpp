#include "modules/cerebrum/scope.hpp"

#include "lib/ignore/patterns.hpp"
#include "lib/platform/paths.hpp"

namespace wolf::cerebrum {
namespace {

// Whether `glob` names the file or one of its folders.
bool covers(std::string_view glob, std::string_view path) {
  const ignore::Patterns pattern(glob.substr(glob.starts_with("./") ? 1 : 0));
  for (bool is_folder = false; !path.empty(); path = platform::parent_of(path), is_folder = true) {
    if (pattern.match(path, is_folder) == ignore::Match::ignored) {
      return true;
    }
  }
  return false;
}

} // namespace

bool is_in_scope(const std::vector<std::string>& globs, std::string_view path) {
  bool in_scope = globs.empty() || globs.front().starts_with('!');
  for (const std::string_view glob : globs) {
    const bool excludes = glob.starts_with('!');
    if (glob == "." || glob == "./" || covers(glob.substr(excludes ? 1 : 0), path)) {
      in_scope = !excludes;
    }
  }
  return in_scope;
}

} // namespace wolf::cerebrum
