// Reads buglog.json.
#pragma once

#include "formats/names.hpp"

#include <openwolf/json.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

// The privacy filter.
using Redact = std::function<std::string(std::string_view)>;

struct Bug {
  std::string citation;
  std::string id;   // May be missing, or shared with another record.
  std::string time; // As written; it starts with the date.
  std::string message;
  std::string cause;
  std::string fix;
  std::vector<std::string> files; // As written: they may be absolute, or hold backslashes.
  bool guessed = false;           // Logged by an older tool's hook, not by an author.
  std::vector<std::string> tags{};
  int64_t line = 0; // In the first file; 0 if it names none.
  int64_t occurrences = 1;
  std::string first_time{};
  size_t index = 0; // Its place among the log's records.
};

// Takes the file's own bytes and filters record by record, because a private block that one
// field leaves open would take the rest of the JSON with it. Throws Error for a damaged log.
std::vector<Bug> read_buglog(std::string_view json, const Redact& redact,
                             std::string_view file = buglog_file);

// Throws as `read_buglog` does, and for a newer version's log, which must not be changed.
void require_buglog(std::string_view json, std::string_view file = buglog_file);

// The text of the list of records, brackets included, in a log that `read_buglog` accepts.
std::string_view record_list_in(std::string_view json);

// In the layout of `model`, such a list, with these records' texts instead of its own.
std::string record_list_of(const std::vector<std::string>& records, std::string_view model);

// Filters a record's fields as one text, since a private block may span them.
std::vector<std::string> redacted_together(const std::vector<std::string>& fields,
                                           const Redact& redact);
// Models also write an id as a number, and a fix as a list of steps.
std::string field_text(const Json& field);
// A restore or a merge can bring an archived record back into the log; it is still one bug.
void drop_those_in(const std::vector<Bug>& log, std::vector<Bug>& archived);

} // namespace wolf::knowledge
