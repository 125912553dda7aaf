#include "modules/privacy/redact.hpp"

#include "modules/privacy/blocks.hpp"
#include "modules/privacy/secrets.hpp"

#include <algorithm>
#include <iterator>

namespace wolf::privacy {
namespace {

constexpr int most_rounds = 8;

void append_line_breaks(std::string& out, std::string_view text) {
  std::ranges::copy_if(text, std::back_inserter(out),
                       [](char c) { return c == '\r' || c == '\n'; });
}

bool erase_blocks(std::string& text) {
  const std::vector<Span> blocks = private_blocks(text);
  if (blocks.empty()) {
    return false;
  }
  std::string out;
  size_t copied = 0;
  for (const Span& block : blocks) {
    out.append(text, copied, block.begin - copied);
    append_line_breaks(out, block.of(text));
    copied = block.end;
  }
  text = std::move(out.append(text, copied));
  return true;
}

bool mask_secrets(std::string& text, TextKind kind) {
  const Source source = kind == TextKind::code     ? Source::code
                        : kind == TextKind::output ? Source::program
                                                   : Source::person;
  const std::vector<Secret> secrets = find_secrets(text, source);
  if (secrets.empty()) {
    return false;
  }
  std::string out;
  size_t copied = 0;
  for (const auto& [span, quote] : secrets) {
    out.append(text, copied, span.begin - copied).append(quote).append("***").append(quote);
    copied = span.end;
  }
  text = std::move(out.append(text, copied));
  return true;
}

} // namespace

std::string redact_as(std::string_view text, TextKind kind) {
  const bool has_blocks = kind != TextKind::output && kind != TextKind::code;
  const bool has_secrets = kind != TextKind::editable_note;
  // Erasing joins what stood on both sides, which can spell a new tag or secret. So the text goes
  // round until nothing changes: once if it is clean, and as a rule twice if it is not.
  std::string result(text);
  for (int round = 0; round < most_rounds; ++round) {
    const bool erased = has_blocks && erase_blocks(result);
    const bool masked = has_secrets && mask_secrets(result, kind);
    if (!masked && !erased) {
      return result;
    }
  }
  std::string blank; // Only text that was built to keep changing gets here.
  append_line_breaks(blank, text);
  return blank;
}

} // namespace wolf::privacy
