#include "adapters/common/transcript/conversation.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::transcript {

void Entry::add_text(std::string_view part) {
  if (part = text::trim(part); !part.empty()) {
    text.append(text.empty() ? "" : "\n").append(part);
  }
}

void Entry::add_command(std::string_view command) {
  if (!command.empty()) {
    commands.emplace_back(command);
  }
}

void Entry::add_file(std::string_view path) {
  if (!path.empty()) {
    files.emplace_back(path);
  }
}

agent::ReadTranscript::Reply page_of(const std::vector<Entry>& entries, const Json& cursor,
                                     bool more, bool restart) {
  agent::ReadTranscript::Reply page{.cursor = cursor, .more = more, .restart = restart};
  for (const Entry& entry : entries) {
    if (!entry.is_empty()) {
      page.entries.push_back(entry);
    }
    if (entry.compacts) {
      page.context_line = entry.first_kept_line.value_or(entry.line);
      page.carried.clear();
    }
    if (!entry.carried.empty()) {
      page.carried.append(entry.carried).append("\n");
    }
  }
  return page;
}

agent::ReadTranscript::Reply read_entries(const agent::ReadTranscript::Request& request,
                                          const EntryOf& entry_of) {
  Records records(required(request.path, "path"), request.cursor);
  std::vector<Entry> entries;
  while (const std::optional<Json> record = records.next()) {
    if (Entry entry = entry_of(*record, records.state);
        !entry.is_empty() || entry.compacts || !entry.carried.empty()) {
      entry.line = records.line();
      entry.time = records.time_of(*record);
      entries.push_back(std::move(entry));
    }
  }
  return page_of(entries, records.cursor(), records.has_more(), records.has_restarted());
}

std::vector<std::string> texts_in(const Json& content) {
  std::vector<std::string> texts;
  for (const Json& part : content.is_array() ? content.items() : std::vector{content}) {
    if (!part["thought"].boolean()) {
      texts.push_back((part.is_string() ? part : part["text"]).string());
    }
  }
  return texts;
}

std::string required(const std::string& value, std::string_view name) {
  if (value.empty()) {
    throw Error(text::format("the service needs the argument '{}', as text", name));
  }
  return value;
}

std::string agent_folder(const char* variable, std::string_view usual) {
  const std::string chosen = platform::environment(variable);
  return chosen.empty() ? text::format("{}/{}", platform::home_folder(), usual) : chosen;
}

agent::SkillsFolder::Reply shared_skills(const std::string& own_folder) {
  return {.folder = platform::is_folder(own_folder)
                        ? std::optional(platform::home_folder() + "/.agents/skills")
                        : std::nullopt};
}

std::vector<std::string> files_in(const std::string& folder, int depth) {
  std::vector<std::string> paths;
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    std::string path = platform::join_path(folder, entry.name);
    // While a file is being packed, both forms exist.
    const bool is_transcript =
        path.ends_with(".jsonl") ||
        (path.ends_with(".jsonl.zst") && !platform::is_file(path.substr(0, path.rfind('.'))));
    if (entry.type != platform::FileType::folder && is_transcript) {
      paths.push_back(std::move(path));
    } else if (depth > 0 && platform::is_folder(path)) {
      const std::vector<std::string> below = files_in(path, depth - 1);
      paths.insert(paths.end(), below.begin(), below.end());
    }
  }
  return paths;
}

Json first_record(const std::string& path, Needles needles) {
  try {
    return Records(path, {}, std::move(needles)).next(longest_line).value_or(Json());
  } catch (const Error&) {
    return {}; // One unreadable file must not hide the others.
  }
}

Listing::Listing(const agent::ListTranscripts::Request& request)
    : root_(platform::real_path(required(request.root, "root"))) {}

bool Listing::covers(std::string_view folder) const {
  return platform::is_absolute(folder) && platform::relative_to(root_, platform::real_path(folder));
}

void Listing::add(std::string_view session, const std::string& path,
                  std::optional<int64_t> modified) {
  if (!modified) {
    modified = platform::file_info(path).value_or(platform::FileInfo()).modified_ns / 1'000'000;
  }
  answer_.transcripts.push_back(
      {.session = std::string(session), .path = path, .modified = *modified});
}

} // namespace wolf::transcript
