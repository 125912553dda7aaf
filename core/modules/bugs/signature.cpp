#include "modules/bugs/signature.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::bugs {
namespace {

constexpr size_t npos = std::string_view::npos;

// Any tool prints these, whatever went wrong.
constexpr std::string_view stock_words =
    " a an and are at be build by call can cannot code command compilation compile could denied "
    "directory does enoent err error errors exception exist exit exited fail failed failing fails "
    "failure fatal file find for found from in invalid is last line missing module most no not npm "
    "of on or permission process properties read reading recent request status such t test tests "
    "the to traceback typeerror unable undefined unexpected warning was with ";

// Where a person goes from quoting an error to saying where it happened.
constexpr std::array<std::string_view, 12> asides = {" — ",     " - ",      " when ", " while ",
                                                     " after ", " during ", " in ",   " on ",
                                                     " at ",    "; ",       ". ",     " ("};

bool is_word_byte(char c) { return text::is_word(c) || static_cast<unsigned char>(c) >= 0x80; }

// U+2000 to U+207F hold the dashes and the curly quotes that compilers print.
size_t punctuation_at(std::string_view text) {
  if (text.starts_with("\xE2\x80") || text.starts_with("\xE2\x81")) {
    return 3;
  }
  if (text.starts_with("\x1b[")) {
    return std::min(text.find_first_not_of("0123456789;", 2), text.size() - 1) + 1;
  }
  return is_word_byte(text.front()) ? 0 : 1;
}

bool is_particular(std::string_view gist, size_t least_words) {
  size_t words = 0;
  size_t own_bytes = 0;
  for (const std::string_view word : text::split(text::trim(gist), ' ')) {
    ++words;
    own_bytes += text::contains(stock_words, " " + std::string(word) + " ") ? 0 : word.size();
  }
  return own_bytes >= (words >= least_words ? 3 : 12);
}

std::vector<std::string_view> quotations_in(std::string_view message) {
  std::vector<std::string_view> quotations;
  for (const char quote : {'`', '"'}) {
    const std::vector<std::string_view> parts = text::split(message, quote);
    for (size_t index = 1; index + 1 < parts.size(); index += 2) {
      quotations.push_back(parts[index]);
    }
  }
  return quotations;
}

// The message up to its first aside, unless that holds a quoted name, which is part of the error.
std::string_view opening_of(std::string_view message) {
  size_t end = message.size();
  for (const std::string_view aside : asides) {
    size_t at = message.find(aside);
    if (aside == " (" && at != npos &&
        message.substr(at, message.find(')', at) - at).find('\'') != npos) {
      at = npos;
    }
    end = std::min(end, at);
  }
  return message.substr(0, end);
}

} // namespace

std::string gist_of(std::string_view output) {
  std::string gist = " ";
  size_t path_start = gist.size();
  while (!output.empty()) {
    if (const size_t skipped = punctuation_at(output); skipped > 0) {
      if (output.front() == '/' || output.front() == '\\') {
        gist.resize(path_start);
      } else if (std::string_view(".-@~").find(output.front()) == npos) {
        path_start = gist.size();
      }
      output.remove_prefix(std::min(skipped, output.size()));
      continue;
    }
    size_t size = 1;
    while (size < output.size() && punctuation_at(output.substr(size)) == 0) {
      ++size;
    }
    if (!text::is_digit(output.front())) {
      gist.append(text::lower(output.substr(0, size))).append(" ");
    }
    output.remove_prefix(size);
  }
  return gist;
}

std::vector<std::string> signatures_of(std::string_view message) {
  std::vector<std::string> signatures;
  const auto add = [&](std::string_view part, size_t least_words) {
    std::string gist = gist_of(part);
    if (is_particular(gist, least_words) && std::ranges::count(signatures, gist) == 0) {
      signatures.push_back(std::move(gist));
    }
  };
  add(message, 3);
  std::vector<std::string_view> parts = quotations_in(message);
  parts.push_back(opening_of(message));
  for (const std::string_view part : parts) {
    // A lone name is where the bug was, not what it printed.
    if (std::ranges::count(text::trim(part), ' ') >= 3) {
      add(part, 4);
    }
  }
  return signatures;
}

} // namespace wolf::bugs
