#include "modules/recall/recall/commands.hpp"

#include "modules/recall/recall/note_sources.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::recall {
namespace {

constexpr int64_t stale_days = 90;
constexpr uint64_t largest_memory = 8U << 20U;

// The Markdown files that [text](topic.md) links lead to.
std::set<std::string> linked_files(std::string_view markdown) {
  std::set<std::string> files;
  for (const std::string_view part : text::split(markdown, ']')) {
    if (!part.starts_with('(')) {
      continue;
    }
    const std::string_view target = part.substr(1, part.find_first_of(")#\"\n") - 1);
    const std::string file = text::replace_all(text::trim(target), "%20", " ");
    if (platform::extension_of(file) == "md" && !text::contains(file, "://")) {
      files.insert(platform::normal_path(file));
    }
  }
  return files;
}

bool is_stale(const std::string& path) {
  const auto info = platform::file_info(path);
  return info && platform::now_ms() - info->modified_ns / 1'000'000 >= stale_days * 86'400'000;
}

bool exceeds(size_t size, std::optional<int64_t> limit) {
  return limit && *limit > 0 && std::cmp_greater(size, *limit);
}

MemoryHealth::Health health_of(const Host& host, const NativeMemory& memory) {
  const std::string& folder = memory.folder;
  const std::string index_path = platform::join_path(folder, memory.facts.index.value_or(""));
  const std::string index =
      platform::is_file(index_path) ? platform::read_text(index_path).value_or("") : "";
  const std::set<std::string> linked = linked_files(host.redact(index));
  std::vector<std::string> topics = memory.files;
  std::erase(topics, platform::file_name_of(index_path));
  const auto those = [](const auto& names, const auto& condition) {
    std::vector<std::string> chosen;
    std::ranges::copy_if(names, std::back_inserter(chosen), condition);
    return chosen;
  };
  const auto in_folder = [&](const std::string& name) { return platform::join_path(folder, name); };
  const auto unindexed = those(topics, [&](auto& name) { return !linked.contains(name); });
  const size_t lines = text::lines(index).size();
  return {.agent = memory.agent,
          .folder = folder,
          .index = memory.facts.index,
          .files = memory.files,
          .topic_files = std::ssize(topics),
          .index_lines = static_cast<int64_t>(lines),
          .index_bytes = std::ssize(index),
          .over_limit = exceeds(lines, memory.facts.line_limit) ||
                        exceeds(index.size(), memory.facts.byte_limit),
          .line_limit = memory.facts.line_limit,
          .byte_limit = memory.facts.byte_limit,
          .indexed = std::ssize(topics) - std::ssize(unindexed),
          .unindexed = unindexed,
          .dead_links =
              those(linked, [&](auto& name) { return !platform::is_file(in_folder(name)); }),
          .stale = those(topics, [&](auto& name) { return is_stale(in_folder(name)); })};
}

std::string report_of(const MemoryHealth::Health& health) {
  std::string report =
      text::format("Auto Memory of {} in {}: {}, {} of them in the index, which has {}.\n",
                   health.agent, health.folder, text::counted(health.topic_files, "topic file"),
                   health.indexed, text::counted(health.index_lines, "line"));
  if (health.over_limit) {
    report += text::format("The index is over the load limit of {} lines or {}; shorten it.\n",
                           health.line_limit.value_or(0),
                           text::byte_size(static_cast<uint64_t>(health.byte_limit.value_or(0))));
  }
  for (const auto& [names, title] : {std::pair{&health.unindexed, "Not in the index"},
                                     {&health.dead_links, "Dead links"},
                                     {&health.stale, "Untouched for 90 days or more"}}) {
    if (!names->empty()) {
      report += text::format("{}: {}\n", title, text::join(*names, ", "));
    }
  }
  return report;
}

} // namespace

Result memory_health(const Host& host) {
  MemoryHealth::Reply reply;
  std::string report;
  for (const NativeMemory& memory : native_memories(host)) {
    report += report_of(reply.memories.emplace_back(health_of(host, memory)));
  }
  return {to_wire(reply),
          report.empty() ? "No agent keeps an Auto Memory for this project." : report};
}

// Only a name that the folder lists is opened, so none leads elsewhere.
ReadMemory::Reply read_memory(const Host& host, const ReadMemory::Request& arguments) {
  const std::string& name = arguments.name;
  for (const NativeMemory& memory : native_memories(host)) {
    if (arguments.agent.value_or(memory.agent) == memory.agent &&
        std::ranges::count(memory.files, name) > 0) {
      const std::string path = platform::join_path(memory.folder, name);
      const std::string bytes = platform::read_text(path, largest_memory).value_or("");
      return {.name = name, .text = host.redact(text::normalised(bytes))};
    }
  }
  throw Error(text::format("this project's Auto Memory has no file '{}'", name));
}

} // namespace wolf::recall
