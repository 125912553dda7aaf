#include "util/platform/programs.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/windows/native.hpp"
#include "util/text/word_list.hpp"

#include <array>
#include <winioctl.h>

namespace wolf::platform {
namespace {

// The start of the REPARSE_DATA_BUFFER that only the driver kit declares. Both names follow it.
struct Junction {
  DWORD tag = IO_REPARSE_TAG_MOUNT_POINT;
  WORD size = 0;
  WORD reserved = 0;
  WORD target_at = 0;
  WORD target_size = 0;
  WORD shown_at = 0;
  WORD shown_size = 0;
};

} // namespace

// The Store's programs, such as python.exe, are reparse points that cannot be opened as files.
std::string program_at(const std::string& path) {
  const bool is_named = text::is_listed(extension_of(path), "exe com cmd bat");
  for (const char* suffix : {".exe", ".com", ".cmd", ".bat"}) {
    std::string file = is_named ? path : path + suffix;
    if ((GetFileAttributesW(native_path(file).c_str()) & FILE_ATTRIBUTE_DIRECTORY) == 0) {
      return file; // A missing one has every attribute.
    }
  }
  return "";
}

std::string system_path() {
  std::array<wchar_t, MAX_PATH> folder{};
  return narrow({folder.data(), GetSystemDirectoryW(folder.data(), folder.size())});
}

std::string home_as_set() { return with_slashes(environment("USERPROFILE")); }

std::string temporary_folder() {
  std::array<wchar_t, MAX_PATH + 1> folder{};
  return normal_path(narrow({folder.data(), GetTempPathW(folder.size(), folder.data())}));
}

// Where there are no junctions, hooks find the program on PATH, and `status` says if they do not.
void link_program(const std::string& folder, const std::string& program) {
  make_folders(std::string(parent_of(folder)));
  remove_empty_folder(folder); // Or an earlier junction.
  if (!system::make_folder(folder, system::Access::usual)) {
    return;
  }
  const std::wstring shown = native_path(std::string(parent_of(program)));
  const std::wstring target = L"\\??\\" + shown;
  const std::wstring names = target + L'\0' + shown + L'\0';
  const auto bytes = [](size_t letters) { return static_cast<WORD>(letters * sizeof(wchar_t)); };
  const Junction head{.size = static_cast<WORD>(4 * sizeof(WORD) + bytes(names.size())),
                      .target_size = bytes(target.size()),
                      .shown_at = bytes(target.size() + 1),
                      .shown_size = bytes(shown.size())};
  std::string request(reinterpret_cast<const char*>(&head), sizeof head);
  request.append(reinterpret_cast<const char*>(names.data()), bytes(names.size()));
  DWORD answered = 0;
  DeviceIoControl(
      handle_of(open_path(folder, GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT)),
      FSCTL_SET_REPARSE_POINT, request.data(), static_cast<DWORD>(request.size()), nullptr, 0,
      &answered, nullptr);
  if (is_real_folder(folder)) {
    remove_empty_folder(folder);
  }
}

std::string link_to_program(const std::string& folder, std::string_view /*name*/) { return folder; }

} // namespace wolf::platform
