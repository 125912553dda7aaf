#include "util/git/index.hpp"

#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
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

// Gives `visit` each name and its fixed fields, until it returns false. False if `bytes` end before
// that, or are no index.
template <class Visit> bool visit_entries(std::string_view bytes, size_t hash_size, Visit visit) {
  const uint32_t version = bytes.size() < header_size ? 0 : number_at(bytes, 4);
  if (!bytes.starts_with("DIRC") || version < 2 || version > 4) {
    return false;
  }
  std::string entry;
  size_t start = header_size;
  for (uint32_t left = number_at(bytes, 8); left > 0; --left) {
    size_t at = start + stat_size + hash_size;
    if (at >= bytes.size()) {
      return false;
    }
    at += (static_cast<uint8_t>(bytes[at]) & has_more_flags) != 0 ? 4 : 2;
    const std::string_view fields = bytes.substr(start, at - start);
    const size_t dropped = version == 4 ? take_dropped_count(bytes, at) : entry.size();
    const size_t end = bytes.find('\0', at);
    if (end == std::string_view::npos || dropped > entry.size()) {
      return false;
    }
    entry.erase(entry.size() - dropped).append(bytes.substr(at, end - at));
    if (!visit(entry, fields)) {
      break;
    }
    start = version == 4 ? end + 1 : start + (end - start + 8) / 8 * 8;
  }
  return true;
}

std::string hex_digits_of(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex(2 * bytes.size(), '0');
  for (size_t at = 0; at < bytes.size(); ++at) {
    hex[2 * at] = digits[static_cast<uint8_t>(bytes[at]) >> 4U];
    hex[2 * at + 1] = digits[static_cast<uint8_t>(bytes[at]) & 0xFU];
  }
  return hex;
}

} // namespace

std::optional<bool> index_lists(std::string_view bytes, std::string_view name, size_t hash_size) {
  const std::string folder = std::string(name) + "/";
  bool is_listed = false;
  const bool is_answered =
      visit_entries(bytes, hash_size, [&](const std::string& entry, std::string_view /*fields*/) {
        is_listed = entry == name || entry.starts_with(folder);
        return entry != name && entry < folder;
      });
  return is_answered ? std::optional(is_listed) : std::nullopt;
}

bool Indexed::describes(const platform::FileInfo& file) const {
  // Windows counts in such steps, also for an index that WSL's git wrote.
  constexpr int64_t tick_ns = platform::is_windows ? 100 : 1;
  return modified_ns / tick_ns == file.modified_ns / tick_ns &&
         (inode == 0 ||
          inode == static_cast<uint32_t>(file.inode)) && // Git for Windows keeps none.
         size == static_cast<uint32_t>(file.size);
}

const Indexed* Index::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(files, path, {}, &Indexed::path);
  return found != files.end() && found->path == path ? &*found : nullptr;
}

Index index_below(const std::string& folder) {
  const std::optional<std::string> tree = tree_holding(folder);
  if (!tree) {
    return {};
  }
  const Folders folders = folders_of(*tree);
  const std::string file = folders.own + "/index";
  const std::string inside = platform::relative_to(*tree, folder).value_or("");
  const std::string prefix = inside.empty() ? "" : inside + "/";
  const size_t hash_size = hash_size_in(folders.common);
  Index index{{}, platform::file_info(file).value_or(platform::FileInfo()).modified_ns};
  const auto add = [&](const std::string& entry, std::string_view fields) {
    constexpr uint32_t submodule_mode = 0160000;
    constexpr unsigned is_sparse = 0x40;
    const std::string_view more_flags = fields.substr(stat_size + hash_size + 2);
    if (entry.size() > prefix.size() && entry.starts_with(prefix) &&
        number_at(fields, 24) != submodule_mode &&
        (more_flags.empty() || (static_cast<uint8_t>(more_flags[0]) & is_sparse) == 0)) {
      index.files.push_back(
          {.path = entry.substr(prefix.size()),
           .blob = hex_digits_of(fields.substr(stat_size, hash_size)),
           .modified_ns = number_at(fields, 8) * int64_t{1'000'000'000} + number_at(fields, 12),
           .inode = number_at(fields, 20),
           .size = number_at(fields, 36)});
    }
    return true;
  };
  visit_entries(platform::read_file(file, UINT32_MAX).value_or(""), hash_size, add);
  return index;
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
