// Changes to a file's or folder's entry, not to what it holds.
#pragma once

#include <cstdint>
#include <string>

namespace wolf::platform {

// Sets the time of a file or link to now. False if it is missing or not ours.
bool touch(const std::string& path);
// Sets when the file was last modified. False if it is missing or not ours.
bool set_modified(const std::string& path, int64_t time_ns);
bool is_writable(const std::string& path);
// Of a missing file, its nearest folder tells.
bool is_on_read_only_mount(const std::string& path);
// For its owner alone, where the file system has permissions.
void make_file_private(const std::string& path);
void make_folder_private(const std::string& path);

// Makes no missing parent, and never throws.
bool try_make_folder(const std::string& path);
bool try_remove_file(const std::string& path);
// Makes the private folder `start` + six random characters, and gives its path.
std::string make_unique_folder(const std::string& start);
// As it is written in the link.
std::string target_of_link(const std::string& link);
// Swaps two names, in one step where the system can. If that fails, `fail` can say why.
bool exchange(const std::string& one, const std::string& other);

} // namespace wolf::platform
