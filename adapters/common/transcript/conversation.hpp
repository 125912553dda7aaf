// The parts of `transcript.read` and `transcript.list` that are alike for every agent.
#pragma once

#include "adapters/common/transcript/records.hpp"
#include "contracts/agent.hpp"

#include <functional>
#include <vector>

namespace wolf::transcript {

struct Entry : agent::Said {
  bool compacts = false; // What came before it has left the context, up to `first_kept_line`.
  std::optional<int64_t> first_kept_line{};
  std::string carried{}; // Text that is in the context although nobody has just said it.

  // These three pass over what is empty.
  void add_text(std::string_view part);
  void add_command(std::string_view command);
  void add_file(std::string_view path);
  bool is_empty() const { return text.empty() && commands.empty() && files.empty(); }
};

using EntryOf = std::function<Entry(const Json& record, Json& state)>;

// The answer of `transcript.read`, without the entries that are empty.
agent::ReadTranscript::Reply page_of(const std::vector<Entry>& entries, const Json& cursor,
                                     bool more, bool restart);
// `transcript.read` for a format in which each record makes at most one entry.
agent::ReadTranscript::Reply read_entries(const agent::ReadTranscript::Request& request,
                                          const EntryOf& entry_of);

// The texts of a message's content: a string, or a list of parts that have a `text`.
std::vector<std::string> texts_in(const Json& content);

// The argument `name` of a service; throws if it is missing.
std::string required(const std::string& value, std::string_view name);
// The folder that an environment variable names, or else `usual` in the home folder.
std::string agent_folder(const char* variable, std::string_view usual);
// For an agent that reads ~/.agents/skills, and has `own_folder` once it is in use.
agent::SkillsFolder::Reply shared_skills(const std::string& own_folder);
// The paths of the *.jsonl[.zst] files in a folder, and in `depth` levels of folders below it.
std::vector<std::string> files_in(const std::string& folder, int depth = 0);
// The first record with one of `needles`; null if there is none near the start or it cannot be
// read.
Json first_record(const std::string& path, Needles needles = {});

// The answer of `transcript.list`, as it is gathered.
class Listing {
public:
  explicit Listing(const agent::ListTranscripts::Request& request);

  const std::string& root() const { return root_; }
  // Whether a session that was started in `folder` belongs to the project.
  bool covers(std::string_view folder) const;
  void add(std::string_view session, const std::string& path, std::optional<int64_t> modified = {});
  const agent::ListTranscripts::Reply& answer() const { return answer_; }

private:
  std::string root_;
  agent::ListTranscripts::Reply answer_;
};

} // namespace wolf::transcript
