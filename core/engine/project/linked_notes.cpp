#include "engine/project/linked_notes.hpp"

#include "engine/config/config.hpp"
#include "engine/project/locations.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

bool is_allowed(const std::string& target) {
  const std::vector<Setting> settings = host_settings();
  const Config users(
      {.user = user_path("config.toml"), .user_last_good = user_path("last-good-config.toml")});
  const Json folders =
      users.resolve(*std::ranges::find(settings, "linked_notes", &Setting::name)).value;
  return std::ranges::any_of(folders.strings(), [&](const std::string& given) {
    const std::string folder =
        given.starts_with("~/") ? platform::home_folder() + given.substr(1) : given;
    return platform::is_absolute(folder) &&
           platform::relative_to(platform::real_path(folder), target);
  });
}

} // namespace

std::string refusal_of_link(const Project& project) {
  const std::string notes = platform::normal_path(project.wolf_path());
  if (!notes.ends_with("/.wolf") ||
      platform::link_info(notes).value_or(platform::FileInfo{}).type != platform::FileType::link) {
    return "";
  }
  const std::string target = platform::real_path(notes);
  const std::string inside = platform::relative_to(platform::parent_of(notes), target).value_or("");
  if ((!inside.empty() && !text::contains(text::lower("/" + inside + "/"), "/.git/")) ||
      is_allowed(target)) {
    return "";
  }
  return text::format(
      "{} is a link out of the project's files, to {}, so it is not used. Replace it "
      "with a folder; or if you made the link, add that path to linked_notes with "
      "`openwolf config set --global linked_notes PATH`",
      notes, target);
}

} // namespace wolf
