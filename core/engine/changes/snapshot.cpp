#include "engine/changes/snapshot.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <utility>
#include <vector>

namespace wolf {
namespace {

constexpr size_t most_snapshots = 8;
constexpr size_t fields_of_file = 5;
constexpr size_t checksum_size = 16;

// A checksum, the rules' stamp, and each file's fields. A NUL follows each but the first.
Snapshot snapshot_in(const std::string& file) {
  const std::string bytes = platform::read_file(file).value_or("");
  const std::string_view body =
      std::string_view(bytes).substr(std::min(checksum_size, bytes.size()));
  if (!bytes.starts_with(text::content_hash(body))) {
    return {};
  }
  const std::vector<std::string_view> fields = text::split(body, '\0');
  Snapshot snapshot{std::string(fields.at(0)), {}};
  for (size_t at = 1; at + fields_of_file <= fields.size(); at += fields_of_file) {
    SeenFile seen{.blob = std::string(fields[at + 2]),
                  .hash = std::string(fields[at + 3] == "=" ? fields[at + 2] : fields[at + 3]),
                  .tally = std::string(fields[at + 4])};
    const std::string_view stamp = fields[at + 1];
    std::from_chars(stamp.data(), stamp.data() + stamp.size(), seen.stamp);
    snapshot.files.emplace_hint(snapshot.files.end(), fields[at], std::move(seen));
  }
  return snapshot;
}

std::vector<std::string> snapshots_by_age(const std::string& folder, std::string_view prefix) {
  std::vector<std::pair<int64_t, std::string>> dated;
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    const std::string path = platform::join_path(folder, entry.name);
    if (const auto info = platform::link_info(path); info && entry.name.starts_with(prefix)) {
      dated.emplace_back(info->modified_ns, path);
    }
  }
  std::ranges::sort(dated, std::greater());
  std::vector<std::string> paths;
  paths.reserve(dated.size());
  for (auto& [time, path] : dated) {
    paths.push_back(std::move(path));
  }
  return paths;
}

} // namespace

SnapshotFile::SnapshotFile(const Project& project, std::string_view session_log)
    : folder_(project.private_path("seen")), tree_(text::content_hash(project.root())),
      path_(folder_ + "/" + tree_ + text::content_hash(platform::file_name_of(session_log))) {}

bool SnapshotFile::exists() const { return platform::is_file(path_); }

Snapshot SnapshotFile::read() const { return snapshot_in(path_); }

Snapshot SnapshotFile::read_latest() const {
  const std::vector<std::string> paths = snapshots_by_age(folder_, tree_);
  return paths.empty() ? Snapshot() : snapshot_in(paths.front());
}

void SnapshotFile::write(const Snapshot& snapshot) const {
  std::string body = snapshot.rules_stamp + '\0';
  for (const auto& [path, seen] : snapshot.files) {
    const std::string stamp = std::to_string(seen.stamp);
    const std::string_view hash = seen.hash == seen.blob ? "=" : std::string_view(seen.hash);
    for (const std::string_view field :
         std::initializer_list<std::string_view>{path, stamp, seen.blob, hash, seen.tally}) {
      body.append(field).push_back('\0');
    }
  }
  const bool is_new = !exists();
  platform::write_secret(path_, text::content_hash(body) + body, platform::Durability::cached);
  const auto all = is_new ? snapshots_by_age(folder_, "") : std::vector<std::string>();
  for (size_t at = most_snapshots; at < all.size(); ++at) {
    platform::remove_file(all[at]);
  }
}

} // namespace wolf
