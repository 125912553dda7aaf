#include "util/git/index.hpp"

#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cstdint>

namespace wolf::git {
namespace {

constexpr size_t header_size = 12;
constexpr size_t stat_size = 40;
constexpr unsigned has_more_flags = 0x40;

uint32_t number_at(std::string_view bytes, size_t at) {
  uint32_t number = 0;
  for (const char byte : bytes.substr(at, 4)) {
    number = number << 8U | static_cast<uint8_t>(byte);
  }
  return number;
}

// Version 4 gives each name as a count of bytes to drop from the one before, and a new end.
size_t take_dropped_count(std::string_view bytes, size_t& at) {
  size_t count = 0;
  while (at < bytes.size()) {
    const auto byte = static_cast<uint8_t>(bytes[at++]);
    count |= byte & 0x7FU;
    if ((byte & 0x80U) == 0) {
      break;
    }
    count = (count + 1) << 7U;
  }
  return count;
}

// The names are sorted, and those that start with a dot come early, so the start mostly answers.
bool file_lists(const std::string& file, std::string_view name, size_t hash_size) {
  for (size_t size = 32U << 10U;; size *= 16) {
    const std::optional<std::string> bytes = platform::read_file_start(file, size);
    const std::optional<bool> listed = bytes ? index_lists(*bytes, name, hash_size) : false;
    if (listed || bytes->size() < size) {
      return listed.value_or(true);
    }
  }
}

size_t hash_size_in(const std::string& common_folder) {
  const std::string config =
      text::lower(platform::read_file(common_folder + "/config").value_or(""));
  return text::contains(text::replace_all(config, " ", ""), "objectformat=sha256") ? 32 : 20;
}

} // namespace

std::optional<bool> index_lists(std::string_view bytes, std::string_view name, size_t hash_size) {
  const uint32_t version = bytes.size() < header_size ? 0 : number_at(bytes, 4);
  if (!bytes.starts_with("DIRC") || version < 2 || version > 4) {
    return std::nullopt;
  }
  const std::string folder = std::string(name) + "/";
  std::string entry;
  size_t start = header_size;
  for (uint32_t left = number_at(bytes, 8); left > 0; --left) {
    size_t at = start + stat_size + hash_size;
    if (at >= bytes.size()) {
      return std::nullopt;
    }
    at += (static_cast<uint8_t>(bytes[at]) & has_more_flags) != 0 ? 4 : 2;
    const size_t dropped = version == 4 ? take_dropped_count(bytes, at) : entry.size();
    const size_t end = bytes.find('\0', at);
    if (end == std::string_view::npos || dropped > entry.size()) {
      return std::nullopt;
    }
    entry.erase(entry.size() - dropped).append(bytes.substr(at, end - at));
    if (entry == name || entry >= folder) {
      return entry == name || entry.starts_with(folder);
    }
    start = version == 4 ? end + 1 : start + (end - start + 8) / 8 * 8;
  }
  return false;
}

bool tracks(const std::string& tree, std::string_view name) {
  const Folders folders = folders_of(tree);
  const size_t hash_size = hash_size_in(folders.common);
  // A split index keeps most names in a second file.
  return std::ranges::any_of(platform::list_folder(folders.own), [&](const auto& file) {
    return (file.name == "index" || file.name.starts_with("sharedindex.")) &&
           file_lists(folders.own + "/" + file.name, name, hash_size);
  });
}

} // namespace wolf::git
