// The bug log.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::bugs {

struct ListedBug {
  std::string id{};
  std::string citation{};
  std::string timestamp{};
  std::string error_message{};
  std::string file{};
  std::vector<std::string> files{};
  OrNull<int64_t> line{};
  std::string root_cause{};
  std::string fix{};
  std::vector<std::string> tags{};
  int64_t occurrences = 0;
  std::string last_seen{};
  WOLF_FIELDS(id, citation, timestamp, error_message, file, files, line, root_cause, fix, tags,
              occurrences, last_seen)
};

// Lists every bug of the log and its archive.
struct List {
  static constexpr std::string_view name = "bugs.list";
  using Request = Nothing;
  struct Reply {
    std::vector<ListedBug> bugs{};
    std::vector<std::string> problems{};
    WOLF_FIELDS(bugs, problems)
  };
};

// Searches the bugs or logs one, for a model.
struct Tool {
  static constexpr std::string_view name = "bugs.tool";
  struct Request {
    std::string action{};
    std::string term{};
    std::optional<std::string> file{};
    std::optional<std::string> root_cause{};
    std::optional<std::string> fix{};
    std::optional<std::string> tags{};
    WOLF_FIELDS(action, term, file, root_cause, fix, tags)
  };
  using Reply = Json; // As `bug search` or `bug log` gives it.
};

} // namespace wolf::bugs
