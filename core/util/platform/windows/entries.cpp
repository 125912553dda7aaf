#include "util/platform/entries.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/windows/native.hpp"

#include <aclapi.h>

namespace wolf::platform {
namespace {

bool set_time(const std::string& path, int64_t time_ns, DWORD flags) {
  const Descriptor file = open_path(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, flags);
  const auto ticks = static_cast<uint64_t>(time_ns / 100 + ticks_to_1970);
  const FILETIME time{static_cast<DWORD>(ticks), static_cast<DWORD>(ticks >> 32U)};
  return file && SetFileTime(handle_of(file), nullptr, nullptr, &time);
}

} // namespace

bool touch(const std::string& path) {
  return set_time(path, now_ms() * 1'000'000, FILE_FLAG_OPEN_REPARSE_POINT);
}

bool set_modified(const std::string& path, int64_t time_ns) { return set_time(path, time_ns, 0); }

// For a folder, the same bit asks whether a file may be added.
bool is_writable(const std::string& path) {
  return static_cast<bool>(open_path(path, FILE_WRITE_DATA, OPEN_EXISTING));
}

bool is_on_read_only_mount(const std::string& path) {
  return !is_writable(path) && (GetLastError() == ERROR_WRITE_PROTECT ||
                                (system::last_cause() == system::Cause::absent && path.size() > 2 &&
                                 is_on_read_only_mount(std::string(parent_of(path)))));
}

void make_file_private(const std::string& path) {
  BOOL has_list = FALSE;
  BOOL is_default = FALSE;
  PACL list = nullptr;
  GetSecurityDescriptorDacl(security_for(system::Access::owner)->lpSecurityDescriptor, &has_list,
                            &list, &is_default);
  SetNamedSecurityInfoW(native_path(path).data(), SE_FILE_OBJECT,
                        DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, nullptr,
                        nullptr, list, nullptr);
}

void make_folder_private(const std::string& path) { make_file_private(path); }

bool try_remove_file(const std::string& path) {
  const std::wstring name = native_path(path);
  if (DeleteFileW(name.c_str())) {
    return true;
  }
  if (GetLastError() != ERROR_ACCESS_DENIED) {
    return false;
  }
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) { // Git's objects are read-only, for one.
    return SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL) && DeleteFileW(name.c_str());
  }
  const bool is_link = link_info(path).value_or(FileInfo{}).type == FileType::link;
  SetLastError(ERROR_ACCESS_DENIED);
  return is_link && RemoveDirectoryW(name.c_str());
}

std::string target_of_link(const std::string& link) {
  const std::optional<std::string> target = system::resolved(link);
  if (!target) {
    fail("follow the link", link);
  }
  return *target;
}

bool exchange(const std::string& one, const std::string& other) {
  const std::string aside = one + "~";
  if (!system::rename(other, aside)) {
    return false;
  }
  if (!system::rename(one, other)) {
    const DWORD cause = GetLastError();
    system::rename(aside, other);
    SetLastError(cause);
    return false;
  }
  return system::rename(aside, one);
}

} // namespace wolf::platform
