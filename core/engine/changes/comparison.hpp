// Compares the project's files with a snapshot, and tells which changes the session's commands
// made. It starts no git, which a repository's config could make run any program.
#pragma once

#include "contracts/changes.hpp"
#include "engine/changes/shell_runs.hpp"
#include "engine/changes/snapshot.hpp"
#include "util/git/index.hpp"
#include "util/ignore/rules.hpp"
#include "util/platform/listing.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf {

using ChangedFile = cerebrum::JudgeChanges::File;

class Comparison {
public:
  // An empty snapshot is filled from git's index.
  Comparison(std::string root, Snapshot& snapshot, const ShellRuns& runs);

  // Finds what differs in the whole project. False if that takes too long.
  bool walk();
  // The same for one file.
  void visit(const std::string& path, const platform::FileInfo& info);

  bool differs() const { return !differences_.empty(); }
  bool differs_by_a_command() const;
  // Brings the snapshot up to date, and gives the commands' changes. With `is_last`, a command
  // that has not ended never will.
  std::vector<ChangedFile> take(bool is_last);

private:
  struct Difference {
    std::string path;
    std::optional<platform::FileInfo> info; // None if the file is gone.
    int64_t time_ns = 0;
    const ShellRun* run = nullptr;
  };

  void visit_folder(const std::string& folder, const std::vector<platform::ListedFile>& entries,
                    std::vector<std::string>& subfolders);
  void add_removed(const std::string& path);
  const git::Index& index();
  SeenFile as_it_is(const Difference& difference, int64_t deadline_ns);
  bool is_by_git(const Difference& difference, const SeenFile& before);

  std::string root_;
  Snapshot& snapshot_;
  const ShellRuns& runs_;
  ignore::Rules ignored_;
  std::optional<git::Index> index_;
  std::vector<Difference> differences_;
};

} // namespace wolf
