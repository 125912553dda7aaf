#pragma once

#include "support/process.hpp"

#include <map>
#include <string>
#include <vector>

namespace wolf::test {

// A scratch git project with a scratch HOME. Programs run there with an emptied environment.
// Paths are relative to the project root, or absolute.
class Project {
public:
  using Files = std::map<std::string, std::string>;

  explicit Project(const Files& files = {}, const std::string& folder_name = "project");
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;
  ~Project();

  const std::string& root() const { return root_; }
  const std::string& home() const { return home_; }
  const std::string& scratch() const { return scratch_; } // Holds the root and HOME.
  std::string path(const std::string& relative) const;

  void write(const std::string& relative, const std::string& content) const;
  std::string read(const std::string& relative) const; // Throws if it is missing.
  bool exists(const std::string& relative) const;
  void remove(const std::string& relative) const;
  // Every file under `relative` with its bytes, leaving out .git/.
  Files snapshot(const std::string& relative = "") const;
  // The files under .wolf/ whose bytes hold `text`.
  std::vector<std::string> wolf_files_holding(const std::string& text) const;

  // openwolf with these arguments.
  Process start(const std::vector<std::string>& arguments, const std::string& input = "",
                const std::string& folder = "") const;
  Run run(const std::vector<std::string>& arguments, const std::string& input = "",
          const std::string& folder = "") const;
  // As `run`, but throws unless it exits with 0.
  Run succeed(const std::vector<std::string>& arguments) const;
  void init() const { succeed({"init", "--agent", "claude"}); }
  Run shell(const std::string& script, const std::string& input = "") const;

  // For what hooks have handed on to a process of its own. `run`, `shell`, `read` and `exists` do.
  void wait_for_later_work() const;

  Environment environment;

private:
  std::string scratch_;
  std::string home_;
  std::string root_;
};

// JavaScript of about 8 tokens a line, under a doc comment.
std::string source_text(const std::string& comment, int lines);

} // namespace wolf::test
