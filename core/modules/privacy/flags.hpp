#pragma once

#include "modules/privacy/span.hpp"

#include <cstdint>
#include <optional>

namespace wolf::privacy {

// Finds secrets in command-line flags. -p is a password for mysql and a port for ssh, so it keeps
// track of the programs that the present command has named. The text may be prose or JSON around
// a command, which is why this is no job for the shell parser.
class FlagReader {
public:
  explicit FlagReader(std::string_view text) : text_(text) {}

  // Every word that is no flag, and every character between words, in order.
  void see_word(std::string_view word);
  void see_separator(size_t at) {
    if (programs_ != 0) {
      follow_command(at);
    }
  }

  std::optional<Span> secret_of(Span flag);
  // echo X | docker login --password-stdin
  std::optional<Span> piped_password(Span echo) const;
  // htpasswd -b FILE me X
  std::optional<Span> last_argument(Span program) const;

private:
  void follow_command(size_t at);
  std::optional<Span> secret_of_long(Span flag) const;

  std::string_view text_;
  uint32_t programs_ = 0; // A bit for each row of the table of programs.
  bool logs_in_ = false;
  char quote_ = '\0';
};

} // namespace wolf::privacy
