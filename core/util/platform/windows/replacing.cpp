#include "util/platform/replacing.hpp"

#include "util/platform/descriptors.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/windows/native.hpp"

namespace wolf::platform {
namespace {

// Nobody can write to the file while this is open. One who keeps it open for that is waited for
// only a moment.
Descriptor open_against_writers(const std::string& path) {
  const std::wstring name = native_path(path);
  for (int tries = 0; tries < 50; ++tries, Sleep(5)) {
    Descriptor file =
        owned(CreateFileW(name.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                          OPEN_EXISTING, 0, nullptr));
    if (file || GetLastError() != ERROR_SHARING_VIOLATION) {
      return file;
    }
  }
  return system::open_to_read(path);
}

bool put_in_place(const std::string& draft, const std::string& target,
                  std::optional<std::string_view> before, std::string_view after, Appended appended,
                  bool is_synced) {
  const std::optional<FileInfo> info = file_info(target);
  const Descriptor file =
      system::create_file(draft, info ? system::Access::owner : system::Access::usual);
  if (!file || !write_all(file.number(), after) || (is_synced && !system::sync(file)) ||
      (info && !system::copy_permissions(target, *info, file))) {
    fail("write", target);
  }
  Descriptor old = open_against_writers(target);
  if (!old && system::last_cause() != system::Cause::absent) {
    fail("read", target);
  }
  if (static_cast<bool>(old) != before.has_value()) {
    return false;
  }
  if (old) {
    const std::string seen = content_of(old, before->size());
    if (appended == Appended::is_kept ? !seen.starts_with(*before) : seen != *before) {
      return false;
    }
    if (!write_all(file.number(), std::string_view(seen).substr(before->size()))) {
      fail("write", target);
    }
    if (rename_over_open_file(draft, target)) {
      return true;
    }
    old = Descriptor();
  }
  rename_file(draft, target);
  return true;
}

} // namespace

bool replace_unless_changed(const std::string& path, std::optional<std::string_view> before,
                            std::string_view after, Appended appended, bool is_synced) {
  const std::string target = real_path(path);
  const std::string draft = target + "." + random_hex(8) + ".tmp";
  make_folders(std::string(parent_of(target)));
  try {
    const bool is_done = put_in_place(draft, target, before, after, appended, is_synced);
    try_remove_file(draft);
    return is_done;
  } catch (...) {
    try_remove_file(draft);
    throw;
  }
}

} // namespace wolf::platform
