#pragma once

#include <openwolf/boundary.hpp>

#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace wolf {

struct EditOptions {
  bool verbatim = false; // The new text only moves what the user wrote, or was filtered already.
  bool derived = false;  // The file can be made again, so the write need not wait for the disk.
};

// The knowledge files under .wolf/. abi/notes.h gives the contract.
class Notes {
public:
  explicit Notes(const wolf_host* host)
      : host_(host), api_(abi::extension<wolf_notes>(host, WOLF_NOTES_ID)) {}

  // Privacy-filtered, with LF line ends and no BOM. Empty if the file is missing.
  std::optional<std::string> read(std::string_view name) const {
    abi::TextSink text;
    bool exists = false;
    abi::check(host_, api_->read(host_, abi::str(name), &exists, text.sink()));
    return exists ? std::optional(text.take()) : std::nullopt;
  }

  std::string stamp(std::string_view name) const {
    abi::TextSink text;
    abi::check(host_, api_->stamp(host_, abi::str(name), text.sink()));
    return text.take();
  }

  std::string locate(std::string_view name = {}) const {
    abi::TextSink path;
    abi::check(host_, api_->locate(host_, abi::str(name), path.sink()));
    return path.take();
  }

  // `editor` maps the file's exact bytes (none if it is missing) to its new bytes (none to leave
  // it alone), under the file's lock:
  //   std::optional<std::string>(std::optional<std::string_view> current)
  template <class Editor>
  void edit(std::string_view name, Editor editor, EditOptions options = {}) const {
    struct Run {
      Editor& editor;
      std::exception_ptr failure;
    } run{editor, nullptr};
    const wolf_editor callback{
        &run, [](void* context, const wolf_str* current, const wolf_sink* out) noexcept {
          Run& self = *static_cast<Run*>(context);
          try {
            const std::optional<std::string> edited =
                self.editor(current != nullptr ? std::optional(abi::view(*current)) : std::nullopt);
            if (edited) {
              abi::write(out, *edited);
            }
            return edited.has_value();
          } catch (...) {
            self.failure = std::current_exception();
            return false;
          }
        }};
    const auto flags = static_cast<uint32_t>((options.verbatim ? WOLF_NOTES_VERBATIM : 0) |
                                             (options.derived ? WOLF_NOTES_DERIVED : 0));
    const bool succeeded = api_->edit(host_, abi::str(name), flags, &callback);
    if (run.failure) {
      std::rethrow_exception(run.failure);
    }
    abi::check(host_, succeeded);
  }

  // Writes the file unless it exists, and says whether it did.
  bool create(std::string_view name, std::string_view text) const {
    bool created = false;
    edit(name, [&](std::optional<std::string_view> current) {
      created = !current;
      return created ? std::optional(std::string(text)) : std::nullopt;
    });
    return created;
  }

private:
  const wolf_host* host_;
  const wolf_notes* api_;
};

} // namespace wolf
