#include "cli/program/re2.hpp"

#include "util/text/strings.hpp"

#include <re2/re2.h>

#include <memory>

namespace wolf::cli {
namespace {

wolf_pattern* compile_pattern(wolf_str expression, const wolf_sink* error) {
  std::unique_ptr<RE2> pattern;
  const bool is_compiled = abi::guarded(error, [&] {
    RE2::Options options;
    options.set_log_errors(false);
    options.set_never_capture(true);
    pattern = std::make_unique<RE2>("(?m)" + std::string(abi::view(expression)), options);
    if (!pattern->ok()) {
      throw Error("not a valid regular expression in RE2 syntax: " +
                  text::replace_all(pattern->error(), "(?m)", ""));
    }
  });
  return is_compiled ? reinterpret_cast<wolf_pattern*>(pattern.release()) : nullptr;
}

void destroy_pattern(wolf_pattern* pattern) { delete reinterpret_cast<RE2*>(pattern); }

bool find_pattern(const wolf_pattern* pattern, wolf_str text, size_t from, wolf_str* match) {
  re2::StringPiece found;
  if (from > text.size ||
      !reinterpret_cast<const RE2*>(pattern)->Match({text.data, text.size}, from, text.size,
                                                    RE2::UNANCHORED, &found, 1)) {
    return false;
  }
  *match = {found.data(), found.size()};
  return true;
}

} // namespace

const Regexes re2_regexes{compile_pattern, destroy_pattern, find_pattern};

} // namespace wolf::cli
