#include "modules/designqc/waiting.hpp"

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

namespace wolf::designqc {

std::string plain_text(std::string_view output) {
  std::string plain;
  bool in_escape = false;
  for (const char c : output) {
    if (in_escape || c == '\x1b') {
      in_escape = !text::is_letter(c);
    } else if (c == '\n' || static_cast<unsigned char>(c) >= ' ') {
      plain += c;
    }
  }
  return text::valid_utf8(plain);
}

std::string last_words(const platform::Supervised& program) {
  const std::string output(text::trim(plain_text(program.output(1000))));
  return output.empty() ? "" : ". Its last output:\n" + output;
}

} // namespace wolf::designqc
