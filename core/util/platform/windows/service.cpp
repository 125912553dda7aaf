#include "util/platform/service.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/self.hpp"
#include "util/platform/windows/native.hpp"
#include "util/platform/windows/processes.hpp"

#include <charconv>

namespace wolf::platform {
namespace {

HANDLE stop_event = nullptr;

} // namespace

// The holder is the one who has the file open for writing, and has written its id there.
Presence::Presence(const std::string& path) {
  make_folders(std::string(parent_of(path)));
  // Whoever asks for the holder has it open for a moment.
  for (int tries = 0; tries < 10 && !file_; ++tries) {
    Sleep(tries == 0 ? 0 : 5);
    file_ = owned(CreateFileW(native_path(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                              CREATE_ALWAYS, FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
    if (!file_ && GetLastError() != ERROR_SHARING_VIOLATION) {
      fail("lock", path);
    }
  }
  held_ = file_ && write_all(file_.number(), std::to_string(process_id()));
}

std::optional<int> Presence::holder(const std::string& path) {
  const bool is_held = !owned(CreateFileW(native_path(path).c_str(), GENERIC_READ, FILE_SHARE_READ,
                                          nullptr, OPEN_EXISTING, 0, nullptr)) &&
                       GetLastError() == ERROR_SHARING_VIOLATION;
  const std::string written = is_held ? read_file(path).value_or("") : "";
  int id = 0;
  std::from_chars(written.data(), written.data() + written.size(), id);
  return id > 0 ? std::optional(id) : std::nullopt;
}

void catch_stop_signals() {
  stop_event = CreateEventW(nullptr, TRUE, FALSE, stop_event_of(process_id()).c_str());
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return SetEvent(stop_event); }, TRUE);
}

bool is_asked_to_stop() {
  return stop_event != nullptr && WaitForSingleObject(stop_event, 0) == WAIT_OBJECT_0;
}

void ask_to_stop(int process) {
  if (const Descriptor event =
          owned(OpenEventW(EVENT_MODIFY_STATE, FALSE, stop_event_of(process).c_str()))) {
    SetEvent(handle_of(event));
  }
}

} // namespace wolf::platform
