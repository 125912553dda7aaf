// The event model in C++. abi/event.h describes each field.
#pragma once

#include <openwolf/boundary.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

enum class EventKind : uint32_t {
  session_start = WOLF_EVENT_SESSION_START,
  prompt = WOLF_EVENT_PROMPT,
  before_read = WOLF_EVENT_BEFORE_READ,
  after_read = WOLF_EVENT_AFTER_READ,
  before_write = WOLF_EVENT_BEFORE_WRITE,
  after_write = WOLF_EVENT_AFTER_WRITE,
  before_shell = WOLF_EVENT_BEFORE_SHELL,
  after_shell = WOLF_EVENT_AFTER_SHELL,
  subagent_start = WOLF_EVENT_SUBAGENT_START,
  compaction = WOLF_EVENT_COMPACTION,
  turn_end = WOLF_EVENT_TURN_END,
  session_end = WOLF_EVENT_SESSION_END,
  before_search = WOLF_EVENT_BEFORE_SEARCH,
  after_search = WOLF_EVENT_AFTER_SEARCH,
  before_request = WOLF_EVENT_BEFORE_REQUEST,
};

enum class Source : uint32_t {
  startup = WOLF_SOURCE_STARTUP,
  resume = WOLF_SOURCE_RESUME,
  clear = WOLF_SOURCE_CLEAR,
  compact = WOLF_SOURCE_COMPACT,
};

enum class Change : uint32_t {
  none = WOLF_CHANGE_NONE,
  create = WOLF_CHANGE_CREATE,
  modify = WOLF_CHANGE_MODIFY,
  remove = WOLF_CHANGE_REMOVE,
};

enum class Edit : uint32_t {
  lines = WOLF_EDIT_LINES,
  fragment = WOLF_EDIT_FRAGMENT,
  every_fragment = WOLF_EDIT_EVERY_FRAGMENT,
  whole_file = WOLF_EDIT_WHOLE_FILE,
};

// The names used in manifests and in the session log, in the order of their values.
inline constexpr std::array<std::string_view, 15> event_names = {
    "session_start", "prompt",       "before_read",   "after_read",     "before_write",
    "after_write",   "before_shell", "after_shell",   "subagent_start", "compaction",
    "turn_end",      "session_end",  "before_search", "after_search",   "before_request"};
inline constexpr std::array<std::string_view, 4> source_names = {"startup", "resume", "clear",
                                                                 "compact"};
inline constexpr std::array<std::string_view, 4> change_names = {"none", "create", "modify",
                                                                 "remove"};

inline std::string_view name_of(EventKind kind) {
  return event_names.at(static_cast<size_t>(kind) - 1);
}
inline std::string_view name_of(Source source) {
  return source_names.at(static_cast<size_t>(source));
}
inline std::string_view name_of(Change change) {
  return change_names.at(static_cast<size_t>(change));
}

struct Abilities {
  bool note = false;
  bool deny = false;
  bool replace = false;
  bool withhold = false;
  bool tell_user = false;
};

template <class Text> struct BasicFile {
  Text path{};
  Change change = Change::none;
  Edit edit = Edit::lines;
  uint32_t first_line = 0;
  uint32_t last_line = 0;
  Text previous_path{};
  Text added{};
  Text removed{};

  bool is_whole() const { return first_line <= 1 && last_line == 0; }
};

template <class Text> struct BasicEvent {
  EventKind kind = EventKind::prompt;
  Source source = Source::startup;
  Abilities can{};
  uint32_t note_limit = 0;
  uint32_t framing_tokens = 0;
  bool failed = false;
  bool truncated = false;
  Text agent{};
  Text session{};
  Text actor{};
  Text call_id{};
  Text cwd{};
  Text transcript{};
  Text text{};
  Text command{};
  Text output{};
  std::vector<BasicFile<Text>> files{};
  uint32_t result_bytes = 0;
  uint32_t result_lines = 0;
  uint32_t framing_per_line = 0;
};

// What a module receives. Its text is borrowed until `on_event` returns.
using File = BasicFile<std::string_view>;
using Event = BasicEvent<std::string_view>;

// What an adapter builds. It owns its text.
using OwnedFile = BasicFile<std::string>;
using OwnedEvent = BasicEvent<std::string>;

namespace abi {

template <class Text> BasicFile<Text> read_file(const wolf_file& other) {
  const wolf_file file = widened(other);
  return {.path = Text(view(file.path)),
          .change = static_cast<Change>(file.change),
          .edit = static_cast<Edit>(file.edit),
          .first_line = file.first_line,
          .last_line = file.last_line,
          .previous_path = Text(view(file.previous_path)),
          .added = Text(view(file.added)),
          .removed = Text(view(file.removed))};
}

template <class Text> BasicEvent<Text> read_event(const wolf_event& other) {
  const wolf_event event = widened(other);
  BasicEvent<Text> result{.kind = static_cast<EventKind>(event.kind),
                          .source = static_cast<Source>(event.source),
                          .can = {.note = (event.can & WOLF_CAN_NOTE) != 0,
                                  .deny = (event.can & WOLF_CAN_DENY) != 0,
                                  .replace = (event.can & WOLF_CAN_REPLACE) != 0,
                                  .withhold = (event.can & WOLF_CAN_WITHHOLD) != 0,
                                  .tell_user = (event.can & WOLF_CAN_TELL_USER) != 0},
                          .note_limit = event.note_limit,
                          .framing_tokens = event.framing_tokens,
                          .failed = event.failed,
                          .truncated = event.truncated,
                          .agent = Text(view(event.agent)),
                          .session = Text(view(event.session)),
                          .actor = Text(view(event.actor)),
                          .call_id = Text(view(event.call_id)),
                          .cwd = Text(view(event.cwd)),
                          .transcript = Text(view(event.transcript)),
                          .text = Text(view(event.text)),
                          .command = Text(view(event.command)),
                          .output = Text(view(event.output)),
                          .result_bytes = event.result_bytes,
                          .result_lines = event.result_lines,
                          .framing_per_line = event.framing_per_line};
  for (size_t index = 0; index < event.file_count; ++index) {
    result.files.push_back(read_file<Text>(*event.files[index]));
  }
  return result;
}

// Presents an event as C structs that borrow its text.
class LentEvent {
public:
  explicit LentEvent(const OwnedEvent& event) {
    for (const OwnedFile& file : event.files) {
      files_.push_back({sizeof(wolf_file), static_cast<uint32_t>(file.change),
                        static_cast<uint32_t>(file.edit), file.first_line, file.last_line,
                        str(file.path), str(file.previous_path), str(file.added),
                        str(file.removed)});
    }
    for (const wolf_file& file : files_) {
      pointers_.push_back(&file);
    }
    event_ = {sizeof(wolf_event),
              static_cast<uint32_t>(event.kind),
              static_cast<uint32_t>(event.source),
              bits(event.can),
              event.note_limit,
              event.framing_tokens,
              event.failed,
              event.truncated,
              str(event.agent),
              str(event.session),
              str(event.actor),
              str(event.call_id),
              str(event.cwd),
              str(event.transcript),
              str(event.text),
              str(event.command),
              str(event.output),
              pointers_.data(),
              pointers_.size(),
              event.result_bytes,
              event.result_lines,
              event.framing_per_line};
  }
  LentEvent(const LentEvent&) = delete;
  LentEvent& operator=(const LentEvent&) = delete;

  const wolf_event* get() const { return &event_; }

private:
  static uint32_t bits(Abilities can) {
    return static_cast<uint32_t>((can.note ? WOLF_CAN_NOTE : 0) | (can.deny ? WOLF_CAN_DENY : 0) |
                                 (can.replace ? WOLF_CAN_REPLACE : 0) |
                                 (can.withhold ? WOLF_CAN_WITHHOLD : 0) |
                                 (can.tell_user ? WOLF_CAN_TELL_USER : 0));
  }

  std::vector<wolf_file> files_;
  std::vector<const wolf_file*> pointers_;
  wolf_event event_{};
};

} // namespace abi
} // namespace wolf
