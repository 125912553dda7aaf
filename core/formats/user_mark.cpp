#include "formats/user_mark.hpp"

#include "util/platform/lock.hpp"
#include "util/platform/process.hpp"
#include "util/platform/random.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>

namespace wolf::knowledge {
namespace {

// It becomes part of a schema, so anything but a plain word counts as missing.
std::string mark_in(const std::string& file) {
  const std::string mark(text::trim(platform::read_file(file).value_or("")));
  return std::ranges::all_of(mark, text::is_alnum) ? mark : "";
}

} // namespace

std::string known_user_mark() {
  try {
    return mark_in(platform::home_folder() + "/.openwolf/mark");
  } catch (const Error&) {
    return "";
  }
}

std::string user_mark() {
  const std::string home = platform::home_folder();
  const std::string file = home + "/.openwolf/mark";
  try {
    if (std::string mark = mark_in(file); !mark.empty() || home.empty()) {
      return mark;
    }
    const platform::FileLock lock(home + "/.openwolf/locks/mark.lock", 500);
    if (lock && mark_in(file).empty()) {
      platform::write_secret(file, platform::random_hex(32) + "\n");
    }
    return mark_in(file);
  } catch (const Error&) {
    return ""; // Conversations are kept and searched all the same.
  }
}

} // namespace wolf::knowledge
