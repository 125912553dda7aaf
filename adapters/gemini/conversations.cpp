#include "adapters/gemini/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/gemini/events.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::gemini {
namespace {

using transcript::Entry;

// Room for the copies of one compression, which must be seen by one reader.
constexpr uint64_t longest_run = 8 * transcript::bytes_per_call;

Entry users_entry(const Json& record) {
  const Json shown = record["displayContent"];
  const std::string whole =
      text::join(transcript::texts_in(shown.empty() ? record["content"] : shown), "\n");
  Entry entry{{.role = "user"}};
  entry.add_text(users_words(whole));
  return entry;
}

// A reply is written again whenever one of its tool calls changes; `seen` says what is not new.
Entry assistants_entry(const Json& record, Json& seen) {
  if (!record.has("id") || seen["id"] != record["id"]) {
    seen = Json::object({{"id", record["id"]}});
  }
  Entry entry;
  if (!seen["spoke"].boolean()) {
    entry.add_text(text::join(transcript::texts_in(record["content"]), ""));
    seen.set("spoke", !entry.text.empty());
  }
  const Json calls = record["toolCalls"];
  const auto known = static_cast<size_t>(seen["calls"].integer());
  for (size_t index = known; index < calls.size(); ++index) {
    if (const Json call = calls.at(index); !call["name"].view().starts_with("mcp_")) {
      entry.add_command(call["args"]["command"].view());
      entry.add_file(call["args"]["file_path"].view());
    }
  }
  seen.set("calls", std::max(known, calls.size()));
  return entry;
}

} // namespace

// A new message is followed by a $set. Compression writes its summary and copies of the kept
// messages, all without tokens, and follows them with a $patch instead.
agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request) {
  transcript::Records records(transcript::required(request.path, "path"), request.cursor);
  Json seen = records.state["reply"];
  std::vector<Entry> entries;
  size_t certain = 0;
  std::string copies; // The text of the entries after those.
  while (const std::optional<Json> found =
             records.next(certain < entries.size() ? longest_run : transcript::bytes_per_call)) {
    const Json& record = *found;
    const std::string_view type = record["type"].view();
    if (type == "user" || type == "gemini") {
      entries.push_back(type == "user" ? users_entry(record) : assistants_entry(record, seen));
      entries.back().line = records.line();
      entries.back().time = records.time_of(record);
      copies += text::join(transcript::texts_in(record["content"]), "\n") + "\n";
    }
    if (record.has("$patch") && records.state.has("sets")) {
      entries.resize(certain);
    } else if (record.has("$set")) {
      records.state.set("sets", true);
    }
    const bool compacts = !record["$patch"]["removeIds"].empty();
    if (compacts) {
      entries.push_back({{.line = records.line()}, true, {}, copies});
    }
    if (compacts || record.has("$set") || record.has("tokens") || !records.state.has("sets")) {
      certain = entries.size();
      copies.clear();
    }
  }
  records.state.set("reply", seen);
  return page_of(entries, records.cursor(), records.has_more(), records.has_restarted());
}

agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request) {
  transcript::Listing listing(request);
  const std::string projects = transcript::agent_folder("GEMINI_CLI_HOME", ".") + "/.gemini/tmp/";
  for (const platform::FolderEntry& entry : platform::list_folder(projects)) {
    const std::string folder = platform::normal_path(projects + entry.name);
    const std::string owner = platform::read_file(folder + "/.project_root").value_or("");
    if (!listing.covers(text::trim(text::without_bom(owner)))) {
      continue;
    }
    for (const std::string& path : transcript::files_in(folder + "/chats")) {
      const Json header = transcript::first_record(path);
      if (header["sessionId"].is_string() && header["kind"] != "subagent") {
        listing.add(header["sessionId"].view(), path);
      }
    }
  }
  return listing.answer();
}

} // namespace wolf::gemini
