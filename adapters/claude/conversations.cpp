#include "adapters/claude/services.hpp"

#include "adapters/claude/prompts.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::claude {
namespace {

using transcript::Entry;

// A longer slug is cut here and given a hash.
constexpr size_t longest_slug = 200;
constexpr int64_t memory_line_limit = 200;
constexpr int64_t memory_byte_limit = 24U << 10U;

Entry users_entry(const Json& content) {
  Entry entry{{.role = "user"}};
  for (const std::string& part : transcript::texts_in(content)) {
    const Prompt prompt = read_prompt(part);
    // An entry has one speaker, and the user's remark on a plan matters more than the plan.
    if (!prompt.plan.empty() && prompt.typed.empty() && entry.text.empty()) {
      return {{.text = prompt.plan}};
    }
    entry.add_text(prompt.typed);
    entry.add_command(prompt.command);
  }
  return entry;
}

Entry assistants_entry(const Json& content) {
  Entry entry;
  for (const std::string& part : transcript::texts_in(content)) {
    entry.add_text(part);
  }
  for (const Json& block : content.items()) {
    if (block["type"] == "tool_use" && !block["name"].view().starts_with("mcp__")) {
      entry.add_command(block["input"]["command"].view());
      entry.add_file(block["input"]["file_path"].view());
      entry.add_file(block["input"]["notebook_path"].view());
    }
  }
  return entry;
}

// A compaction may keep the last messages as they are.
Entry compaction_entry(const Json& metadata, const std::string& path) {
  Entry entry;
  entry.compacts = true;
  const std::string first =
      (metadata.has("preservedMessages") ? metadata["preservedMessages"]["uuids"].at(0)
                                         : metadata["preservedSegment"]["headUuid"])
          .string();
  transcript::Records records(path, {}, {first});
  while (!first.empty() && !entry.first_kept_line) {
    const std::optional<Json> record = records.next(UINT64_MAX);
    if (!record) {
      break;
    }
    if ((*record)["uuid"] == first) {
      entry.first_kept_line = records.line();
    }
  }
  return entry;
}

Entry entry_of(const Json& record, const std::string& path) {
  for (const char* flag : {"isMeta", "isSidechain", "isApiErrorMessage"}) {
    if (record[flag].boolean()) {
      return {};
    }
  }
  if (record["subtype"] == "compact_boundary") {
    return compaction_entry(record["compactMetadata"], path);
  }
  const Json message = record["message"];
  // Replies that a compaction has rebuilt come from no model.
  if (record["isCompactSummary"].boolean() || message["model"] == "<synthetic>") {
    Entry entry;
    entry.carried = text::join(transcript::texts_in(message["content"]), "\n");
    return entry;
  }
  const std::string_view type = (record.has("type") ? record["type"] : message["role"]).view();
  if (type == "user") {
    return record.has("toolUseResult") ? Entry() : users_entry(message["content"]);
  }
  if (type == "assistant") {
    return assistants_entry(message["content"]);
  }
  // What the user types while the agent works.
  const Json attachment = record["attachment"];
  const bool is_queued = attachment["type"].view() == "queued_command" &&
                         attachment["commandMode"].view() == "prompt" &&
                         !attachment["isMeta"].boolean();
  return is_queued ? users_entry(attachment["prompt"]) : Entry();
}

// One dash for each UTF-16 unit that is no ASCII letter or digit.
std::string slug_of(std::string_view root) {
  std::string slug;
  for (size_t at = 0; at < root.size();) {
    const char first = root[at];
    const char32_t character = text::next_character(root, at);
    slug.append(character > 0xFFFF ? 2 : 1, text::is_alnum(first) ? first : '-');
  }
  return slug;
}

std::string collapsed(std::string slug) {
  const auto both_dashes = [](char left, char right) { return left == '-' && right == '-'; };
  slug.erase(std::unique(slug.begin(), slug.end(), both_dashes), slug.end());
  return slug;
}

std::string projects_folder() {
  return platform::join_path(transcript::agent_folder("CLAUDE_CONFIG_DIR", ".claude"), "projects");
}

std::string starting_folder(const std::string& path) {
  return transcript::first_record(path, {R"("cwd")"})["cwd"].string();
}

// None if no settings move it, and empty if it is not to be read: a file that came with a clone
// must not send us to a folder outside the project.
std::optional<std::string> chosen_memory_folder(const std::string& root) {
  const std::string users =
      transcript::agent_folder("CLAUDE_CONFIG_DIR", ".claude") + "/settings.json";
  const std::string personal = root + "/.claude/settings.local.json";
  for (const std::string& file : {personal, root + "/.claude/settings.json", users}) {
    std::string folder =
        transcript::object_in(overhead::content_of(file))["autoMemoryDirectory"].string();
    if (folder.starts_with("~/")) {
      folder.replace(0, 1, platform::home_folder());
    }
    if (platform::is_absolute(folder)) {
      folder = platform::real_path(folder);
      const bool is_own = file == users || (file == personal && !ignore::is_tracked(file));
      return is_own || platform::relative_to(root, folder) ? folder : "";
    }
  }
  return std::nullopt;
}

std::string memory_folder(const std::string& root) {
  if (std::optional<std::string> chosen = chosen_memory_folder(root)) {
    return std::move(*chosen);
  }
  const std::string projects = projects_folder();
  const std::string slug = slug_of(root);
  if (const std::string exact = projects + "/" + slug; platform::is_folder(exact)) {
    return exact + "/memory";
  }
  const auto began_in_root = [&](const std::string& path) {
    return platform::with_slashes(starting_folder(path)) == root;
  };
  for (const platform::FolderEntry& entry : platform::list_folder(projects)) {
    const std::string folder = platform::join_path(projects, entry.name);
    if (collapsed(entry.name) == collapsed(slug) ||
        (slug.size() > longest_slug && entry.name.starts_with(slug.substr(0, longest_slug)) &&
         std::ranges::any_of(transcript::files_in(folder), began_in_root))) {
      return folder + "/memory";
    }
  }
  return "";
}

} // namespace

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request) {
  return transcript::read_entries(request, [&](const Json& record, Json& /*state*/) {
    Entry entry = entry_of(record, request.path);
    // A trim writes the records that it keeps a second time.
    if (record.has("copyOf")) {
      Entry copy;
      copy.carried = entry.carried + entry.text;
      return copy;
    }
    return entry;
  });
}

// A slug cannot tell app/private from app-private, so the records decide.
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request) {
  transcript::Listing listing(request);
  const std::string projects = projects_folder();
  const std::string slug = slug_of(listing.root());
  for (const platform::FolderEntry& entry : platform::list_folder(projects)) {
    // Windows spells the drive's letter either way.
    if (listing.root() != "/" &&
        !text::lower(entry.name).starts_with(text::lower(slug.substr(0, longest_slug)))) {
      continue;
    }
    for (const std::string& path : transcript::files_in(projects + "/" + entry.name)) {
      const std::string_view name = platform::file_name_of(path);
      const std::string folder = starting_folder(path);
      if (!name.starts_with("agent-") &&
          (folder.empty() ? entry.name == slug : listing.covers(folder))) {
        listing.add(name.substr(0, name.rfind('.')), path);
      }
    }
  }
  return listing.answer();
}

agent::NativeMemory::Reply native_memory(const agent::NativeMemory::Request& request) {
  std::string folder = platform::environment("OPENWOLF_NATIVE_MEMORY_DIR");
  if (folder.empty()) {
    folder = memory_folder(platform::real_path(transcript::required(request.root, "root")));
  }
  if (!platform::is_folder(folder)) {
    return {};
  }
  return {.folder = folder,
          .index = "MEMORY.md",
          .line_limit = memory_line_limit,
          .byte_limit = memory_byte_limit};
}

} // namespace wolf::claude
