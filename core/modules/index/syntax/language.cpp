#include "modules/index/syntax/language.hpp"

#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

// A text with LF line ends and no BOM, which is all that some grammars can read.
class CleanText {
public:
  explicit CleanText(std::string_view original)
      : text_(text::without_bom(original)), bom_size_(original.size() - text_.size()) {
    size_t copied = 0;
    for (size_t at = 0; (at = text::find(text_, "\r\n", copied)) != std::string_view::npos;) {
      copy_.append(text_.substr(copied, at - copied));
      dropped_.push_back(copy_.size());
      copied = at + 1;
    }
    if (copied > 0) {
      text_ = copy_.append(text_.substr(copied));
    }
  }

  std::string_view view() const { return text_; }
  size_t original_offset(size_t offset) const {
    return bom_size_ + offset + (std::ranges::lower_bound(dropped_, offset) - dropped_.begin());
  }

private:
  std::string_view text_;
  size_t bom_size_;
  std::string copy_;
  std::vector<size_t> dropped_;
};

} // namespace

bool Language::recognises(std::string_view source) const {
  return std::ranges::any_of(text::lines(source), [&](std::string_view line) {
    line = text::trim_start(line);
    return std::ranges::any_of(description->line_starts,
                               [&](const std::string& start) { return line.starts_with(start); });
  });
}

Outline Language::outline(std::string_view source, const TreeReader& reader) const {
  if (source.size() > source_size_limit) {
    throw Error(text::format("the file is over the limit of {} MiB", source_size_limit >> 20U));
  }
  const CleanText clean(source);
  Outline outline =
      description->headings ? outline_of_markdown(clean.view()) : parse(clean.view(), reader);
  for (Symbol& symbol : outline.symbols) {
    symbol.start_byte = clean.original_offset(symbol.start_byte);
    symbol.end_byte = clean.original_offset(symbol.end_byte);
  }
  return outline;
}

Outline Language::parse(std::string_view source, const TreeReader& reader) const {
  std::call_once(loading_, [this] { load(); });
  if (!grammar_) {
    throw Error(load_problem_);
  }
  std::string repaired(source);
  for (const Repair repair : description->repairs) {
    repair(repaired);
  }
  const Tree tree = grammar_->parse(repaired);
  Outline outline = outline_of_code(*grammar_, tree, repaired);
  if (reader) {
    reader({tree.get(), description->grammar, repaired, source}, outline.symbols);
  }
  return outline;
}

void Language::load() const {
  try {
    if (library.empty()) {
      throw Error(text::format("the grammar {}{} is missing beside it", description->grammar,
                               platform::library_suffix));
    }
    grammar_ = std::make_unique<Grammar>(library, *description);
  } catch (const Error& error) {
    load_problem_ = text::format("{}: {}", file, error.what());
  }
}

} // namespace wolf::syntax
