#include "util/ignore/repository.hpp"

#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::ignore {
namespace {

using platform::join_path;

struct CoreConfig {
  std::string excludes_file;
  bool ignore_case = false;
};

// Without quotes, escapes and a trailing comment.
std::string config_value(std::string_view raw) {
  std::string value;
  bool quoted = false;
  for (size_t at = 0; at < raw.size() && (quoted || (raw[at] != '#' && raw[at] != ';')); ++at) {
    if (raw[at] == '"') {
      quoted = !quoted;
    } else {
      at += raw[at] == '\\' && at + 1 < raw.size() ? 1 : 0;
      value += raw[at];
    }
  }
  return std::string(text::trim(value));
}

std::string with_home(const std::string& path, const GitUser& user) {
  return path.starts_with("~/") ? user.home + path.substr(1) : path;
}

// `includes_left` is shared by the whole reading, so that files that include each other end.
void read_config(const std::string& path, const GitUser& user, CoreConfig& config,
                 int& includes_left) {
  const std::string content = read_if_possible(path);
  std::string section;
  for (std::string_view line : text::lines(text::without_bom(content))) {
    line = text::trim(line);
    if (const size_t close = line.find(']'); line.starts_with('[') && close != line.npos) {
      section = text::lower(line.substr(1, close - 1));
      line.remove_prefix(close + 1);
    }
    const size_t equals = line.find('=');
    const std::string key = section + "." + text::lower(text::trim(line.substr(0, equals)));
    const std::string value = equals == line.npos ? "true" : config_value(line.substr(equals + 1));
    if (key == "core.excludesfile") {
      config.excludes_file = with_home(value, user);
    } else if (key == "core.ignorecase") {
      config.ignore_case = text::is_listed(text::lower(value), "true yes on 1");
    } else if (key == "include.path" && includes_left-- > 0) {
      read_config(join_path(platform::parent_of(path), with_home(value, user)), user, config,
                  includes_left);
    }
  }
}

std::string environment_or(const char* name, const std::string& fallback) {
  const std::string value = platform::environment(name);
  return value.empty() ? fallback : value;
}

} // namespace

GitUser GitUser::from_environment() {
  GitUser user;
  user.home = platform::home_as_set();
  const std::string folder = environment_or("XDG_CONFIG_HOME", user.home + "/.config") + "/git";
  user.default_ignore_file = folder + "/ignore";
  if (platform::environment("GIT_CONFIG_NOSYSTEM").empty()) {
    user.config_files.push_back(environment_or("GIT_CONFIG_SYSTEM", "/etc/gitconfig"));
  }
  if (const std::string global = platform::environment("GIT_CONFIG_GLOBAL"); !global.empty()) {
    user.config_files.push_back(global);
  } else {
    user.config_files.push_back(folder + "/config");
    user.config_files.push_back(user.home + "/.gitconfig");
  }
  return user;
}

bool is_work_tree(const std::string& folder) {
  return platform::file_info(join_path(folder, ".git")).has_value();
}

Repository read_repository(const std::string& work_tree, const GitUser& user) {
  const std::string git_folder = git::folders_of(work_tree).common;
  CoreConfig config{.excludes_file = user.default_ignore_file};
  int includes_left = 32;
  for (const std::string& file : user.config_files) {
    read_config(file, user, config, includes_left);
  }
  read_config(join_path(git_folder, "config"), user, config, includes_left);

  const std::string global = config.excludes_file.empty()
                                 ? ""
                                 : read_if_possible(join_path(work_tree, config.excludes_file));
  const std::string local = read_if_possible(join_path(git_folder, "info/exclude"));
  return {global + "\n" + std::string(text::without_bom(local)), config.ignore_case};
}

std::string read_if_possible(const std::string& path) {
  try {
    return platform::read_file(path).value_or("");
  } catch (const Error&) {
    return "";
  }
}

} // namespace wolf::ignore
