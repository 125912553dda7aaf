#include "util/platform/windows/native.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <array>
#include <sddl.h>

namespace wolf::platform {
namespace {

// The user's own entry comes from the token: an elevated program's files belong to Administrators.
PSECURITY_DESCRIPTOR for_owner_alone() {
  alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
  HANDLE token = nullptr;
  DWORD size = 0;
  wchar_t* id = nullptr;
  PSECURITY_DESCRIPTOR security = nullptr;
  OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
  const Descriptor owner = owned(token);
  if (!GetTokenInformation(token, TokenUser, user.data(), user.size(), &size) ||
      !ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &id) ||
      !ConvertStringSecurityDescriptorToSecurityDescriptorW(
          (L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;" + std::wstring(id) + L")").c_str(), SDDL_REVISION_1,
          &security, nullptr)) {
    fail("find out", "which user this is");
  }
  LocalFree(id);
  return security;
}

} // namespace

std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), 0);
  const int size = static_cast<int>(text.size());
  result.resize(
      size == 0 ? 0 : MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
  return result;
}

std::string narrow(std::wstring_view text) {
  std::string result(3 * text.size(), 0);
  const int size = static_cast<int>(text.size());
  result.resize(size == 0 ? 0
                          : WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(),
                                                3 * size, nullptr, nullptr));
  return result;
}

std::wstring native_path(const std::string& path) {
  constexpr size_t longest_plain = 240;
  const bool is_long = path.size() > longest_plain && (starts_with_drive(path) || path[1] == '/');
  std::string plain = is_long ? normal_path(path) : with_slashes(path);
  if (is_long) {
    plain.replace(0, plain[0] == '/' ? 1 : 0, plain[0] == '/' ? "//?/UNC" : "//?/");
  } else if (plain.size() == 2 && starts_with_drive(plain)) {
    plain += '/';
  }
  std::ranges::replace(plain, '/', '\\');
  return wide(plain);
}

HANDLE handle_of(int descriptor) {
  return descriptor >= 0 && descriptor <= 2
             ? GetStdHandle(STD_INPUT_HANDLE - static_cast<DWORD>(descriptor))
             : LongToHandle(descriptor);
}

Descriptor owned(HANDLE handle) {
  return Descriptor(handle == nullptr ? -1 : HandleToLong(handle));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    const DWORD cause = GetLastError();
    CloseHandle(LongToHandle(number_));
    SetLastError(cause);
  }
}

SECURITY_ATTRIBUTES* security_for(system::Access who) {
  if (who == system::Access::usual) {
    return nullptr;
  }
  static SECURITY_ATTRIBUTES security{sizeof security, for_owner_alone(), FALSE};
  return &security;
}

Descriptor open_path(const std::string& path, DWORD access, DWORD disposition, DWORD flags,
                     system::Access who) {
  const std::wstring name = native_path(path);
  for (int tries = 0;; ++tries, Sleep(5)) {
    Descriptor file = owned(CreateFileW(name.c_str(), access, share_all, security_for(who),
                                        disposition, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    if (file || GetLastError() != ERROR_SHARING_VIOLATION || tries == 20) {
      return file;
    }
  }
}

std::string text_of_error(DWORD error, HMODULE source) {
  std::array<wchar_t, 512> message{};
  const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                        (source != nullptr ? FORMAT_MESSAGE_FROM_HMODULE : 0),
                                    source, error, 0, message.data(), message.size(), nullptr);
  std::string line = narrow({message.data(), size});
  line.resize(line.find_last_not_of(". \r\n") + 1);
  return line.empty() ? text::format("error {}", error) : line;
}

void fail(std::string_view action, std::string_view path) {
  const DWORD cause = GetLastError();
  throw Error(text::format("cannot {} {}: {}", action, path, text_of_error(cause)));
}

} // namespace wolf::platform
