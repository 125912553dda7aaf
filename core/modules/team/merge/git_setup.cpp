#include "modules/team/merge/git_setup.hpp"

#include "formats/names.hpp"
#include "util/git/command.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::merge {
namespace {

using knowledge::gitattributes_file;

constexpr std::string_view heading =
    "# Two branches' notes merge by the driver that `openwolf init` sets up.";
// STATUS.md is left out: two accounts of where the work stands do conflict.
constexpr std::string_view patterns[] = {"/cerebrum*.md", "/memory.md", "/anatomy.md",
                                         "/archive/**/*.md", "/buglog*.json"};
constexpr const char* driver_key = "merge.openwolf.driver";
// One repository can hold several projects, and the driver stays while one of them uses it.
constexpr const char* projects_key = "merge.openwolf.project";
// Without openwolf, or on a damaged file, git's own merge marks the conflicts.
constexpr const char* driver =
    R"(PATH="$HOME/.openwolf/bin:$PATH" openwolf merge-driver %O %A %B %P)"
    " || git merge-file -L ours -L base -L theirs %A %O %B";

std::optional<std::string> git(const Host& host, std::vector<std::string> arguments) {
  return wolf::git::output_in(host.project_root(), std::move(arguments));
}

bool is_in_git(const Host& host) { return git(host, {"rev-parse", "--git-dir"}).has_value(); }

std::string place_in_repository(const Host& host) {
  return "./" + std::string(text::trim(git(host, {"rev-parse", "--show-prefix"}).value_or("")));
}

std::vector<std::string> projects_using_driver(const Host& host) {
  const std::string all = git(host, {"config", "--local", "--get-all", projects_key}).value_or("");
  const std::vector<std::string_view> lines = text::lines(all);
  return {lines.begin(), lines.end()};
}

void set_up_driver(const Host& host) {
  if (text::trim(git(host, {"config", "--local", driver_key}).value_or("")) != driver &&
      !git(host, {"config", "--local", driver_key, driver})) {
    throw Error("the merge driver could not be added to git's config; check the permissions of "
                ".git/config");
  }
  const std::string place = place_in_repository(host);
  if (std::ranges::count(projects_using_driver(host), place) == 0) {
    git(host, {"config", "--local", "--add", projects_key, place});
  }
}

// A pattern that has a line already is the user's to decide.
std::optional<std::string> completed(std::optional<std::string_view> current) {
  std::string bytes(current.value_or(""));
  const std::string line_end(text::line_end_of(bytes));
  const std::vector<std::string_view> lines = text::lines(text::without_bom(current.value_or("")));
  for (const std::string_view pattern : patterns) {
    if (std::ranges::none_of(lines, [&](std::string_view line) {
          return line.substr(0, line.find_first_of(" \t")) == pattern;
        })) {
      bytes += bytes.empty()           ? std::string(heading) + line_end
               : bytes.ends_with('\n') ? ""
                                       : line_end;
      bytes += text::format("{} merge=openwolf{}", pattern, line_end);
    }
  }
  return bytes;
}

} // namespace

open::Init::Reply set_up(const Host& host, bool in_hook) {
  const bool is_new = host.notes().stamp(gitattributes_file).empty();
  host.notes().edit(gitattributes_file, completed, {.verbatim = true});
  if (!in_hook && is_in_git(host)) {
    set_up_driver(host);
  }
  return is_new ? open::Init::Reply{.created = {std::string(gitattributes_file)}}
                : open::Init::Reply();
}

open::Status::Reply status(const Host& host) {
  if (host.notes().stamp(gitattributes_file).empty() || !is_in_git(host) ||
      git(host, {"config", driver_key})) {
    return {};
  }
  return {.facts = Json::object({{"driver", false}}),
          .summary = "this clone has no merge driver for the notes; `openwolf init` sets it up"};
}

open::Uninstall::Reply take_down(const Host& host, bool dry_run) {
  const std::string place = place_in_repository(host);
  std::vector<std::string> others = projects_using_driver(host);
  std::erase(others, place);
  if (!others.empty()) {
    if (!dry_run) {
      git(host, {"config", "--local", "--fixed-value", "--unset-all", projects_key, place});
    }
  } else if (git(host, {"config", "--local", driver_key})) {
    if (!dry_run) {
      git(host, {"config", "--local", "--remove-section", "merge.openwolf"});
    }
    return {.actions = {"remove the merge driver from git's config"}};
  }
  return {};
}

} // namespace wolf::merge
