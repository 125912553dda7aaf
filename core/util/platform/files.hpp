// Files and folders. A failure throws Error naming the path and the cause; a missing file is an
// answer, not a failure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wolf::platform {

enum class FileType : uint8_t { regular, folder, link, other };

struct FileInfo {
  FileType type = FileType::other;
  uint64_t size = 0;
  int64_t modified_ns = 0;
  int64_t changed_ns = 0; // Unlike the time of modification, no tool can set this back.
  uint64_t inode = 0;
  uint32_t mode = 0;
};

struct FolderEntry {
  std::string name;
  FileType type = FileType::other; // Of the entry itself, not of a link's target.
};

class Descriptor {
public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

private:
  int number_;
};

// Throws "cannot ACTION PATH: " and the text of errno.
[[noreturn]] void fail(std::string_view action, std::string_view path);

std::optional<FileInfo> file_info(const std::string& path);
std::optional<FileInfo> link_info(const std::string& path); // Does not follow a last link.
bool is_file(const std::string& path);
bool is_folder(const std::string& path);
bool is_real_folder(const std::string& path); // A link to one is none.
// A short text that changes whenever the file does; empty if it is missing.
std::string file_stamp(const std::string& path);

inline constexpr uint64_t default_size_limit = 64U << 20U;
// Refuses what is not a regular file, or is larger than `limit`.
std::optional<std::string> read_file(const std::string& path, uint64_t limit = default_size_limit);
std::optional<std::string> read_file_start(const std::string& path, size_t bytes);
// Up to `bytes` from `offset` on.
std::optional<std::string> read_file_part(const std::string& path, uint64_t offset, size_t bytes);
// Reads to the end, or until it has `limit` bytes.
std::string read_all(int descriptor, size_t limit, size_t expected = 0);
bool write_all(int descriptor, std::string_view bytes);

enum class Durability : uint8_t { synced, cached };
// Replaces the file in one step, through FILE.<8 hex>.tmp, and makes missing folders. It keeps the
// file's permissions and writes through a symbolic link.
void write_file(const std::string& path, std::string_view bytes,
                Durability durability = Durability::synced);
// Deletes the temporary files that a killed write_file left in `folder`, once they are stale.
void sweep_temporary_files(const std::string& folder);

// Sorted by name; empty if the folder is missing.
std::vector<FolderEntry> list_folder(const std::string& path);
void make_folders(const std::string& path);
void remove_file(const std::string& path);
bool remove_empty_folder(const std::string& path);
void rename_file(const std::string& from, const std::string& to);

} // namespace wolf::platform
