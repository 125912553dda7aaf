// The checks of `openwolf lint`. Each takes the filtered text of a file that exists.
#pragma once

#include "contracts/lint.hpp"
#include "formats/buglog.hpp"

#include <openwolf/host.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::lint {

struct Finding {
  std::string_view rule;
  std::string file;
  size_t line = 0; // From 1; 0 if it is about the whole file.
  std::string message;
  bool is_error = false;
};

struct Score {
  std::string_view rule;
  int64_t checked = 0;
  int64_t faulty = 0;
};

struct Findings {
  std::vector<Finding> list;
  std::vector<Score> scores;

  // For a finding about a whole file, which belongs to no item that is scored.
  void add_alone(Finding finding) {
    scores.push_back({finding.rule, 1, 1});
    list.push_back(std::move(finding));
  }
};

// A note after the privacy filter, under the name by which findings call it.
struct Note {
  std::string name;
  std::string text;
};

void check_cerebrum(std::string_view markdown, Findings& findings);
void check_memory(std::string_view markdown, Findings& findings);
void check_bugs(const std::vector<knowledge::Bug>& bugs, Findings& findings);

// Topic files are the agent's own memory, and are named with this before their file name.
inline constexpr std::string_view topic_prefix = "native/";

struct Library {
  std::vector<Note> notes;    // Their links are checked.
  std::vector<Note> archives; // Only pointed to.
  std::vector<knowledge::Bug> bugs;
  std::string topic_index; // The name of the note that lists the topic files.
  // Whether a Markdown link in that note leads to a file.
  std::function<bool(const Note& from, std::string_view path)> has_file;
};

void check_links(const Library& library, Findings& findings);

// {stable, fresh, stableDays, firstRun}, or null if kb-state.json is damaged. Notes the day on
// which it first saw each entry there, except in CI.
Json maturity_of(const Host& host, std::string_view cerebrum, Findings& findings);
// Writes nothing, and throws for that damage.
Maturity::Reply maturity_of_each(const Host& host);

Result lint(const Host& host, const Json& arguments);

} // namespace wolf::lint
