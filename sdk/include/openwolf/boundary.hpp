// Carries strings and errors across the C ABI.
#pragma once

#include <openwolf/abi.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>

namespace wolf {

// abi/base.h says what each means.
enum class ErrorCode : uint32_t {
  other = WOLF_ERROR_OTHER,
  not_implemented = WOLF_ERROR_NOT_IMPLEMENTED,
  not_offered = WOLF_ERROR_NOT_OFFERED,
  no_project = WOLF_ERROR_NO_PROJECT,
  busy = WOLF_ERROR_BUSY,
  not_found = WOLF_ERROR_NOT_FOUND,
};

// A failure that the user can act on: name the file, the cause and the fix. The message is for
// people and may change; a program looks at the code.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
  Error(ErrorCode code, const std::string& message) : runtime_error(message), code_(code) {}

  ErrorCode code() const noexcept { return code_; }

private:
  ErrorCode code_ = ErrorCode::other;
};

// abi/base.h says what the privacy filter takes out of each.
enum class TextKind : uint32_t {
  prose = WOLF_TEXT_PROSE,
  output = WOLF_TEXT_OUTPUT,
  code = WOLF_TEXT_CODE,
  editable_note = WOLF_TEXT_EDITABLE_NOTE,
  filtered = WOLF_TEXT_FILTERED,
};

namespace abi {

inline wolf_str str(std::string_view text) noexcept { return {text.data(), text.size()}; }

inline std::string_view view(wolf_str text) noexcept {
  return text.size == 0 ? std::string_view() : std::string_view(text.data, text.size);
}

inline void write(const wolf_sink* sink, std::string_view text) noexcept {
  sink->write(sink->context, str(text));
}

// Gathers what the other side writes to a sink.
class TextSink {
public:
  TextSink() = default;
  TextSink(const TextSink&) = delete;
  TextSink& operator=(const TextSink&) = delete;

  const wolf_sink* sink() noexcept { return &sink_; }
  std::string take() noexcept { return std::move(text_); }

private:
  std::string text_;
  wolf_sink sink_{&text_, [](void* context, wolf_str text) noexcept {
                    static_cast<std::string*>(context)->append(view(text));
                  }};
};

// Set when the plugin is created, if the host takes codes.
inline void (*set_error_code)(const wolf_sink* error, uint32_t code) = nullptr;

// Runs `action`, and turns an exception into a message, a code and false.
template <class Action> bool guarded(const wolf_sink* error, Action&& action) noexcept {
  try {
    action();
    return true;
  } catch (const Error& failure) {
    write(error, failure.what());
    if (set_error_code != nullptr) {
      set_error_code(error, static_cast<uint32_t>(failure.code()));
    }
  } catch (const std::exception& failure) {
    write(error, failure.what());
  } catch (...) {
    write(error, "an exception that is no std::exception");
  }
  return false;
}

// A struct from the other side, with zeros for the fields that its version lacks.
template <class Struct> Struct widened(const Struct& other) noexcept {
  Struct whole{};
  std::memcpy(&whole, &other, std::min<size_t>(other.struct_size, sizeof whole));
  return whole;
}

// Whether the other side's version of a struct reaches as far as `member`.
template <class Struct, class Member>
bool has(const Struct& other, Member Struct::*member) noexcept {
  const Struct ours{};
  const auto offset =
      reinterpret_cast<const char*>(&(ours.*member)) - reinterpret_cast<const char*>(&ours);
  return static_cast<size_t>(offset) < other.struct_size;
}

// A function that an older host lacks.
template <class Table, class Function>
Function newer_function(const Table& table, Function Table::*member) {
  if (!has(table, member)) {
    throw Error("this plugin needs a newer openwolf; update it");
  }
  return table.*member;
}

inline void check(const wolf_host* host, bool succeeded) {
  if (!succeeded) {
    const uint32_t code = has(*host, &wolf_host::last_error_code) ? host->last_error_code(host) : 0;
    throw Error(static_cast<ErrorCode>(code), std::string(view(host->last_error(host))));
  }
}

template <class Table> const Table* extension(const wolf_host* host, std::string_view id) {
  const void* table = host->get_extension(str(id));
  if (table == nullptr) {
    throw Error("this openwolf does not offer " + std::string(id) + "; update it");
  }
  return static_cast<const Table*>(table);
}

} // namespace abi
} // namespace wolf
