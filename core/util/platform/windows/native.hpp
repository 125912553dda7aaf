// Between our values and Windows'. A Descriptor holds a HANDLE, of which only 32 bits count; 0, 1
// and 2 are never one, and stand for the standard streams.
#pragma once

#include "util/platform/system.hpp"

#include <windows.h>

#include <string>
#include <string_view>

namespace wolf::platform {

// Others may then do all that they could on POSIX.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);
// With backslashes, and marked so that it may be long.
std::wstring native_path(const std::string& path);

HANDLE handle_of(int descriptor);
inline HANDLE handle_of(const Descriptor& descriptor) { return handle_of(descriptor.number()); }
Descriptor owned(HANDLE handle);

// Folders too. It waits a moment for a virus scanner or an indexer that holds the file.
Descriptor open_path(const std::string& path, DWORD access, DWORD disposition, DWORD flags = 0,
                     system::Access who = system::Access::usual);
// Null for the permissions that the folder hands down.
SECURITY_ATTRIBUTES* security_for(system::Access who);
// Replaces a file even while it is open, which NTFS allows since Windows 10.
bool rename_over_open_file(const std::string& from, const std::string& to);

std::string text_of_error(DWORD error, HMODULE source = nullptr);

// Windows counts tenths of a microsecond since 1601.
inline constexpr int64_t ticks_to_1970 = 116'444'736'000'000'000;

} // namespace wolf::platform
