#pragma once

#include "formats/buglog.hpp"
#include "formats/cerebrum.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

inline constexpr std::string_view empty_cerebrum = R"(# Cerebrum

> What this project has taught us. Add to it with `openwolf remember`, or by hand.

## User Preferences

## Key Learnings

## Do-Not-Repeat

<!-- To enforce a rule, indent a check under it: forbid, forbid-regex or forbid-command, a colon,
     and the pattern between backticks. -->

## Decision Log
)";

// The exact bytes of a cerebrum.md or its archive, beside what the privacy filter lets us read.
// It borrows the bytes.
class EditableFile {
public:
  EditableFile(const knowledge::Redact& redact, std::string_view bytes);

  const knowledge::Cerebrum& visible() const { return visible_; }

  // The new bytes, with `entry` (whole lines) at the end of `section` and outside anything that
  // would hide it.
  std::string with_entry(knowledge::Section section, std::string_view entry) const;
  // The entry as it is written, private text included. Throws if that cannot be cut out alone.
  std::string_view bytes_of(const knowledge::Entry& entry) const;

private:
  size_t line_count() const { return starts_.size() - 1; }
  std::string_view line(size_t index) const;
  size_t usable_end() const;
  bool is_indented_from(size_t index) const;
  std::string_view gap_before(size_t index, std::string_view entry) const;
  std::string inserted(size_t before_line, std::string_view lines) const;

  std::string_view bytes_;
  std::string visible_text_;
  std::vector<size_t> starts_; // Of each line, and then the end of the file.
  std::vector<bool> hidden_;   // Whether each of starts_ lies inside a private block.
  knowledge::Cerebrum visible_;
};

inline knowledge::Redact filter_of(const Host& host) {
  return [host](std::string_view text) { return host.redact(text); };
}

} // namespace wolf::cerebrum
