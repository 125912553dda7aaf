#include "util/platform/descriptors.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/input.hpp"
#include "util/platform/pipes.hpp"
#include "util/platform/windows/native.hpp"
#include "util/platform/windows/processes.hpp"

#include <array>
#include <atomic>
#include <cwchar>
#include <fcntl.h>
#include <io.h>

namespace wolf::platform {
namespace {

int64_t seek(int descriptor, int64_t offset, DWORD from) {
  LARGE_INTEGER place{};
  place.QuadPart = offset;
  return SetFilePointerEx(handle_of(descriptor), place, &place, from) ? place.QuadPart : -1;
}

} // namespace

Descriptor unnamed_file() {
  static std::atomic<unsigned> made = 0;
  std::array<wchar_t, MAX_PATH + 64> path{};
  const DWORD size = GetTempPathW(MAX_PATH, path.data());
  // Each library has a counter of its own, which the address tells apart.
  std::swprintf(path.data() + size, 64, L"openwolf-%lx-%p-%x-%lx", GetCurrentProcessId(),
                static_cast<void*>(&made), made++, GetTickCount());
  return owned(CreateFileW(path.data(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

Descriptor null_device() {
  return owned(CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                           nullptr, OPEN_EXISTING, 0, nullptr));
}

// Without FILE_WRITE_DATA, every write goes to the end.
Descriptor open_log(const std::string& path) {
  return open_path(path, FILE_GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS,
                   FILE_FLAG_OPEN_REPARSE_POINT, system::Access::owner);
}

int duplicate(int descriptor) {
  HANDLE copy = nullptr;
  return DuplicateHandle(GetCurrentProcess(), handle_of(descriptor), GetCurrentProcess(), &copy, 0,
                         FALSE, DUPLICATE_SAME_ACCESS)
             ? HandleToLong(copy)
             : -1;
}

// For the C library too, through which a plugin would print.
bool redirect(int stream, int target) {
  const int copy = duplicate(target);
  const int number = copy < 0 ? -1 : _open_osfhandle(copy, _O_BINARY);
  if (number < 0 || (number != stream && (_dup2(number, stream) != 0 || _close(number) != 0))) {
    return false;
  }
  return SetStdHandle(STD_INPUT_HANDLE - static_cast<DWORD>(stream),
                      LongToHandle(static_cast<LONG>(_get_osfhandle(stream)))) != 0;
}

void keep_from_children(int descriptor) {
  SetHandleInformation(handle_of(descriptor), HANDLE_FLAG_INHERIT, 0);
}

// Whoever asks this of an output may go on to send colours.
bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) &&
         (descriptor == standard_input ||
          SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

int64_t position_in(int descriptor) { return seek(descriptor, 0, FILE_CURRENT); }

int64_t seek_to_end(int descriptor) { return seek(descriptor, 0, FILE_END); }

void seek_to(int descriptor, int64_t offset) { seek(descriptor, offset, FILE_BEGIN); }

size_t read_some(int descriptor, std::span<char> buffer) {
  const int64_t count = system::read(descriptor, buffer);
  if (count < 0) {
    fail("read", descriptor == standard_input ? "standard input" : "an open file");
  }
  return static_cast<size_t>(count);
}

Pipe open_pipe() {
  HANDLE reader = nullptr;
  HANDLE writer = nullptr;
  if (!CreatePipe(&reader, &writer, nullptr, 65'536)) {
    fail("open", "a pipe");
  }
  return {owned(reader), owned(writer)};
}

std::string read_piped_input(size_t most_bytes, int64_t patience_ms) {
  if (GetFileType(handle_of(standard_input)) == FILE_TYPE_DISK) {
    return read_all(standard_input, most_bytes);
  }
  const int64_t give_up_ns = monotonic_ns() + patience_ms * 1'000'000;
  std::string input;
  for (std::optional<std::string> more; input.size() < most_bytes && monotonic_ns() < give_up_ns &&
                                        (more = take_waiting(standard_input));) {
    input += *more;
    Sleep(more->empty() ? 1 : 0);
  }
  return input;
}

} // namespace wolf::platform
