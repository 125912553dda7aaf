#include "support/project.hpp"

#include "support/locations.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {

Project::Project(const Files& files, const std::string& folder_name)
    : scratch_(platform::make_unique_folder(platform::real_path(platform::temporary_folder()) +
                                            "/openwolf-test-")) {
  home_ = scratch_ + "/home";
  root_ = scratch_ + "/" + folder_name;
  platform::make_folders(home_);
  platform::make_folders(root_);
  environment = {{"HOME", home_},
                 {"PATH", "/usr/bin:/bin"},
                 {"GIT_CONFIG_NOSYSTEM", "1"},
                 {"GIT_AUTHOR_NAME", "test"},
                 {"GIT_AUTHOR_EMAIL", "test@example.com"},
                 {"GIT_COMMITTER_NAME", "test"},
                 {"GIT_COMMITTER_EMAIL", "test@example.com"}};
  shell("git init -q -b main");
  for (const auto& [relative, content] : files) {
    write(relative, content);
  }
}

void Project::wait_for_later_work() const {
  const auto home = environment.find("HOME");
  const std::string folder =
      (home == environment.end() ? home_ : home->second) + "/.openwolf/later";
  try {
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
      for (int waited = 0; waited < 30'000 && platform::is_held(folder + "/" + entry.name);
           ++waited) {
        platform::sleep_ms(1);
      }
    }
  } catch (const Error&) {
    // A hook has no use for that folder either.
  }
}

Project::~Project() {
  wait_for_later_work();
  try {
    platform::remove_tree(scratch_);
  } catch (const Error&) {
    // A test has made a folder read-only, or left a program running.
  }
}

std::string Project::path(const std::string& relative) const {
  return platform::join_path(root_, relative);
}

void Project::write(const std::string& relative, const std::string& content) const {
  platform::write_file(path(relative), content, platform::Durability::cached);
}

std::string Project::read(const std::string& relative) const {
  wait_for_later_work();
  std::optional<std::string> content = platform::read_file(path(relative));
  if (!content) {
    throw Error(relative + " is missing");
  }
  return std::move(*content);
}

bool Project::exists(const std::string& relative) const {
  wait_for_later_work();
  return platform::file_info(path(relative)).has_value();
}

void Project::remove(const std::string& relative) const { platform::remove_tree(path(relative)); }

Project::Files Project::snapshot(const std::string& relative) const {
  wait_for_later_work();
  Files files;
  for (const platform::FolderEntry& entry : platform::list_folder(path(relative))) {
    const std::string name = platform::join_path(relative, entry.name);
    if (entry.type == platform::FileType::regular) {
      files[name] = read(name);
    } else if (entry.type == platform::FileType::folder && entry.name != ".git") {
      files.merge(snapshot(name));
    }
  }
  return files;
}

std::vector<std::string> Project::wolf_files_holding(const std::string& text) const {
  std::vector<std::string> names;
  Files files = snapshot(".wolf");
  files.merge(snapshot(".git/openwolf"));
  for (const auto& [name, content] : files) {
    // A note's second name is no other file.
    if (text::contains(content, text) && !name.starts_with(".git/openwolf/top/notes/")) {
      names.push_back(name);
    }
  }
  return names;
}

Process Project::start(const std::vector<std::string>& arguments, const std::string& input,
                       const std::string& folder) const {
  std::vector<std::string> command = {openwolf_path()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return {command, path(folder), environment, input};
}

Run Project::run(const std::vector<std::string>& arguments, const std::string& input,
                 const std::string& folder) const {
  Run result = start(arguments, input, folder).wait();
  wait_for_later_work();
  return result;
}

Run Project::succeed(const std::vector<std::string>& arguments) const {
  Run result = run(arguments);
  if (result.exit_code != 0) {
    throw Error(text::format("openwolf {} exited with {}: {}{}", text::join(arguments, " "),
                             result.exit_code, result.out, result.err));
  }
  return result;
}

Run Project::shell(const std::string& script, const std::string& input) const {
  Run result = Process({"/bin/sh", "-c", script}, root_, environment, input).wait();
  wait_for_later_work();
  return result;
}

std::string source_text(const std::string& comment, int lines) {
  std::string source = "/** " + comment + " */\n";
  for (int line = 0; line < lines; ++line) {
    source += text::format("export const value{} = {};\n", line, line);
  }
  return source;
}

} // namespace wolf::test
