// What posix/ and windows/ each provide for the code beside this file. A call that fails says so in
// its result, and leaves the cause for `last_cause` and `fail`.
#pragma once

#include "util/platform/files.hpp"

#include <ctime>
#include <span>

namespace wolf::platform::system {

enum class Cause : uint8_t { absent, exists, busy, other };
Cause last_cause();
// Leaves the cause of an earlier failure as it is.
void discard(const std::string& path);

enum class Access : uint8_t { usual, owner };

// Does not wait, even for a named pipe.
Descriptor open_to_read(const std::string& path);
// For writing. The name must be free.
Descriptor create_file(const std::string& path, Access access);
// Makes a missing file, and follows no link.
Descriptor open_to_lock(const std::string& path);
bool try_lock(const Descriptor& file);
// See `hold` in lock.hpp.
Descriptor open_to_hold(const std::string& path);
bool has_holder(const std::string& path);
std::optional<FileInfo> info_of(const Descriptor& file);
// The number of bytes, or -1.
int64_t read(int descriptor, std::span<char> buffer);
int64_t write(int descriptor, std::string_view bytes);
bool sync(const Descriptor& file);
// Gives the new file those of the file at `path`.
bool copy_permissions(const std::string& path, const FileInfo& info, const Descriptor& file);

// In no order.
bool list(const std::string& path, std::vector<FolderEntry>& entries);
bool make_folder(const std::string& path, Access access);
// Replaces a file at `to`.
bool rename(const std::string& from, const std::string& to);
bool hard_link(const std::string& from, const std::string& to);
// Absolute and without links; none if it does not exist.
std::optional<std::string> resolved(const std::string& path);
// A quick look at an absolute path, which may always say no.
bool is_known_free_of_links(const std::string& path);
// Where the system ignores letter case in names, so does this.
bool are_same_names(std::string_view one, std::string_view other);

std::tm utc_parts(int64_t time_ms);

} // namespace wolf::platform::system
