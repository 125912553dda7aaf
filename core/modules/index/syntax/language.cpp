#include "modules/index/syntax/language.hpp"

#include "modules/index/syntax/sections.hpp"
#include "modules/index/syntax/walk.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {

bool Language::recognises(std::string_view source) const {
  return std::ranges::any_of(text::lines(source), [&](std::string_view line) {
    line = text::trim_start(line);
    return std::ranges::any_of(description->line_starts,
                               [&](const std::string& start) { return line.starts_with(start); });
  });
}

Outline Language::outline(std::string_view source) const {
  if (description->headings) {
    return outline_of_markdown(source);
  }
  std::call_once(loading_, [this] { load(); });
  if (!grammar_) {
    throw Error(load_problem_);
  }
  std::string repaired(source);
  for (const Repair repair : description->repairs) {
    repair(repaired);
  }
  return outline_of_code(*grammar_, repaired);
}

void Language::load() const {
  try {
    if (library.empty()) {
      throw Error(text::format("the grammar {}.so is missing beside it", description->grammar));
    }
    grammar_ = std::make_unique<Grammar>(library, *description);
  } catch (const Error& error) {
    load_problem_ = text::format("{}: {}", file, error.what());
  }
}

} // namespace wolf::syntax
