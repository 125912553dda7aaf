#include "util/platform/entries.hpp"
#include "util/platform/listing.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/windows/native.hpp"

#include <aclapi.h>
#include <algorithm>
#include <array>
#include <cstring>

namespace wolf::platform {
namespace {

int64_t nanoseconds_of(LARGE_INTEGER ticks) { return (ticks.QuadPart - ticks_to_1970) * 100; }

// Other reparse points, such as OneDrive's files, are what they seem.
FileType type_of(DWORD attributes, DWORD reparse_tag) {
  return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(reparse_tag)
             ? FileType::link
         : (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder
                                                        : FileType::regular;
}

uint32_t mode_of(DWORD attributes) {
  return (attributes & FILE_ATTRIBUTE_READONLY) != 0 ? 0444 : 0644;
}

std::optional<FileInfo> info_at(const std::string& path, DWORD flags) {
  const Descriptor file = open_path(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags);
  return file ? system::info_of(file) : std::nullopt;
}

bool read_folder(const std::string& path, std::vector<ListedFile>& files) {
  const Descriptor folder = open_path(path, FILE_LIST_DIRECTORY, OPEN_EXISTING);
  if (!folder) {
    return false;
  }
  std::vector<uint64_t> buffer(8192);
  while (GetFileInformationByHandleEx(handle_of(folder), FileIdBothDirectoryInfo, buffer.data(),
                                      static_cast<DWORD>(buffer.size() * sizeof(uint64_t)))) {
    const char* next = reinterpret_cast<const char*>(buffer.data());
    for (DWORD step = 1; step != 0; next += step) {
      const auto& entry = *reinterpret_cast<const FILE_ID_BOTH_DIR_INFO*>(next);
      step = entry.NextEntryOffset;
      std::string name = narrow({entry.FileName, entry.FileNameLength / sizeof(wchar_t)});
      if (name != "." && name != "..") {
        files.push_back(
            {std::move(name),
             {type_of(entry.FileAttributes, entry.EaSize), // It holds the tag.
              static_cast<uint64_t>(entry.EndOfFile.QuadPart), nanoseconds_of(entry.LastWriteTime),
              nanoseconds_of(entry.ChangeTime), static_cast<uint64_t>(entry.FileId.QuadPart),
              mode_of(entry.FileAttributes)}});
      }
    }
  }
  const DWORD end = GetLastError();
  if (end == ERROR_NO_MORE_FILES || end == ERROR_FILE_NOT_FOUND) {
    return true;
  }
  SetLastError(is_file(path) ? ERROR_DIRECTORY : end);
  return false;
}

bool is_in_use(DWORD error) {
  return error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
}

} // namespace

std::optional<FileInfo> file_info(const std::string& path) { return info_at(path, 0); }

std::optional<FileInfo> link_info(const std::string& path) {
  return info_at(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

std::vector<ListedFile> list_with_info(const std::string& path) {
  std::vector<ListedFile> files;
  read_folder(path, files);
  std::ranges::sort(files, {}, &ListedFile::name);
  return files;
}

bool remove_empty_folder(const std::string& path) {
  return RemoveDirectoryW(native_path(path).c_str()) != 0;
}

bool rename_over_open_file(const std::string& from, const std::string& to) {
  constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD replace_as_posix = 3;
  const Descriptor file = open_path(from, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
  const std::wstring name = native_path(to);
  const size_t bytes = name.size() * sizeof(wchar_t);
  std::vector<uint64_t> buffer((sizeof(FILE_RENAME_INFO) + bytes) / sizeof(uint64_t) + 1);
  auto* request = reinterpret_cast<FILE_RENAME_INFO*>(buffer.data());
  std::memcpy(request, &replace_as_posix, sizeof replace_as_posix);
  request->FileNameLength = static_cast<DWORD>(bytes);
  std::memcpy(request->FileName, name.data(), bytes);
  return file && SetFileInformationByHandle(handle_of(file), rename_with_flags, request,
                                            static_cast<DWORD>(buffer.size() * sizeof(uint64_t)));
}

namespace system {

Cause last_cause() {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME:
  case ERROR_INVALID_DRIVE:
  case ERROR_DIRECTORY:
  case ERROR_FILENAME_EXCED_RANGE:
  case ERROR_DELETE_PENDING:
    return Cause::absent;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS:
    return Cause::exists;
  case ERROR_LOCK_VIOLATION:
  case ERROR_IO_PENDING:
    return Cause::busy;
  default:
    return Cause::other;
  }
}

void discard(const std::string& path) {
  const DWORD cause = GetLastError();
  try_remove_file(path);
  SetLastError(cause);
}

Descriptor open_to_read(const std::string& path) {
  return open_path(path, GENERIC_READ, OPEN_EXISTING);
}

Descriptor create_file(const std::string& path, Access access) {
  return open_path(path, GENERIC_WRITE | READ_CONTROL | WRITE_DAC, CREATE_NEW, 0, access);
}

Descriptor open_to_lock(const std::string& path) {
  return open_path(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT);
}

// A lock here forbids reading, so it lies far beyond the file's end.
bool try_lock(const Descriptor& file) {
  OVERLAPPED place{};
  place.OffsetHigh = 1U << 30U;
  return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                    &place) != 0;
}

// A lock is not inherited here, so the open file is itself the hold.
Descriptor open_to_hold(const std::string& path) { return open_to_lock(path); }

bool has_holder(const std::string& path) {
  return !owned(CreateFileW(native_path(path).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr,
                            OPEN_EXISTING, 0, nullptr)) &&
         GetLastError() == ERROR_SHARING_VIOLATION;
}

std::optional<FileInfo> info_of(const Descriptor& file) {
  HANDLE handle = handle_of(file);
  if (GetFileType(handle) != FILE_TYPE_DISK) {
    return FileInfo();
  }
  BY_HANDLE_FILE_INFORMATION all{};
  FILE_BASIC_INFO times{};
  FILE_ATTRIBUTE_TAG_INFO tag{};
  if (!GetFileInformationByHandle(handle, &all) ||
      !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
    return std::nullopt;
  }
  if ((all.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag);
  }
  // FAT keeps no time of change.
  return FileInfo{
      type_of(all.dwFileAttributes, tag.ReparseTag),
      (uint64_t{all.nFileSizeHigh} << 32U) | all.nFileSizeLow,
      nanoseconds_of(times.LastWriteTime),
      nanoseconds_of(times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime),
      (uint64_t{all.nFileIndexHigh} << 32U) | all.nFileIndexLow,
      mode_of(all.dwFileAttributes)};
}

int64_t read(int descriptor, std::span<char> buffer) {
  DWORD count = 0;
  return ReadFile(handle_of(descriptor), buffer.data(),
                  static_cast<DWORD>(std::min<size_t>(buffer.size(), 1U << 30U)), &count, nullptr)
             ? int64_t{count}
         : GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF ? 0
                                                                                     : -1;
}

int64_t write(int descriptor, std::string_view bytes) {
  HANDLE handle = handle_of(descriptor);
  DWORD count = 0;
  // A console would read the bytes in its own code page.
  if (GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &count)) {
    const std::wstring text = wide(bytes);
    return WriteConsoleW(handle, text.data(), static_cast<DWORD>(text.size()), &count, nullptr)
               ? std::ssize(bytes)
               : -1;
  }
  return WriteFile(handle, bytes.data(),
                   static_cast<DWORD>(std::min<size_t>(bytes.size(), 1U << 30U)), &count, nullptr)
             ? int64_t{count}
             : -1;
}

bool sync(const Descriptor& file) { return FlushFileBuffers(handle_of(file)) != 0; }

// A file system without access lists refuses both calls, and has nothing to copy.
bool copy_permissions(const std::string& path, const FileInfo& /*info*/, const Descriptor& file) {
  const Descriptor model = open_path(path, READ_CONTROL, OPEN_EXISTING);
  PACL list = nullptr;
  PSECURITY_DESCRIPTOR security = nullptr;
  if (GetSecurityInfo(handle_of(model), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                      &list, nullptr, &security) == ERROR_SUCCESS) {
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    GetSecurityDescriptorControl(security, &control, &revision);
    SetSecurityInfo(handle_of(file), SE_FILE_OBJECT,
                    DACL_SECURITY_INFORMATION | ((control & SE_DACL_PROTECTED) != 0
                                                     ? PROTECTED_DACL_SECURITY_INFORMATION
                                                     : UNPROTECTED_DACL_SECURITY_INFORMATION),
                    nullptr, nullptr, list, nullptr);
    LocalFree(security);
  }
  return true;
}

bool list(const std::string& path, std::vector<FolderEntry>& entries) {
  std::vector<ListedFile> files;
  if (!read_folder(path, files)) {
    return false;
  }
  for (ListedFile& file : files) {
    entries.push_back({std::move(file.name), file.info.type});
  }
  return true;
}

bool make_folder(const std::string& path, Access access) {
  return CreateDirectoryW(native_path(path).c_str(), security_for(access)) != 0;
}

bool rename(const std::string& from, const std::string& to) {
  const std::wstring source = native_path(from);
  const std::wstring target = native_path(to);
  constexpr int most_tries = 60;
  for (int tries = 0; tries < most_tries; ++tries, Sleep(5)) {
    if (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING)) {
      return true;
    }
    const DWORD cause = GetLastError();
    if (!is_in_use(cause) || is_folder(to)) {
      SetLastError(cause);
      return false;
    }
    if (rename_over_open_file(from, to)) {
      return true;
    }
  }
  // An editor holds the old file. It may be moved aside, though not replaced.
  const std::wstring aside = source + L"~";
  if (!MoveFileExW(target.c_str(), aside.c_str(), MOVEFILE_REPLACE_EXISTING)) {
    return false;
  }
  const bool is_done = MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
  const DWORD cause = GetLastError();
  is_done ? DeleteFileW(aside.c_str()) : MoveFileExW(aside.c_str(), target.c_str(), 0);
  SetLastError(cause);
  return is_done;
}

bool hard_link(const std::string& from, const std::string& to) {
  return CreateHardLinkW(native_path(to).c_str(), native_path(from).c_str(), nullptr) != 0;
}

// It also gives each name its own letter case, and its long form.
std::optional<std::string> resolved(const std::string& path) {
  const Descriptor file = open_path(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  std::wstring name(MAX_PATH, 0);
  for (DWORD size = 0; file; name.resize(size)) {
    size =
        GetFinalPathNameByHandleW(handle_of(file), name.data(), static_cast<DWORD>(name.size()), 0);
    if (size == 0) { // Some virtual drives cannot tell.
      name.resize(32'767);
      size = GetFullPathNameW(native_path(path).c_str(), static_cast<DWORD>(name.size()),
                              name.data(), nullptr);
    }
    if (size < name.size()) {
      return with_slashes(narrow({name.data(), size}));
    }
  }
  return std::nullopt;
}

bool is_known_free_of_links(const std::string& /*path*/) { return false; }

bool are_same_names(std::string_view one, std::string_view other) {
  return one == other ||
         (one.size() == other.size() &&
          CompareStringOrdinal(wide(one).c_str(), -1, wide(other).c_str(), -1, TRUE) == CSTR_EQUAL);
}

} // namespace system
} // namespace wolf::platform
