#include "modules/privacy/blocks.hpp"

#include "util/markdown/fences.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <utility>

namespace wolf::privacy {
namespace {

constexpr size_t longest_tag = 200;

struct Tag {
  Span span;
  bool closes = false;
  bool is_capitalised = false; // <Private>, as types and components are named.
  bool in_code = false;
  bool paired_in_code = false;
  bool is_type_argument = false;
};

bool take(std::string_view& rest, std::string_view part) {
  const bool found = text::starts_with_ignoring_case(rest, part);
  rest.remove_prefix(found ? part.size() : 0);
  return found;
}

// Blanks, or attributes as in <private reason="x">. <private key> is a placeholder, not a tag.
void skip_attributes(std::string_view& rest) {
  const size_t name = skip_blanks(rest, 0);
  const bool attribute = name > 0 && char_at(rest, skip(rest, name, text::is_word)) == '=';
  rest.remove_prefix(attribute ? skip(rest, name, [](char c) { return !is_one_of(c, "<>\n"); })
                               : name);
}

// JSON writers may spell the brackets \u003c and \u003e, and the slash \/.
std::optional<Tag> tag_at(std::string_view text, size_t at) {
  std::string_view rest = text.substr(at, longest_tag);
  if (!take(rest, "<") && !take(rest, "\\u003c")) {
    return std::nullopt;
  }
  const bool closes = take(rest, "/") || take(rest, "\\/");
  const bool is_capitalised = rest.starts_with("Pr");
  if (!take(rest, "private")) {
    return std::nullopt;
  }
  skip_attributes(rest);
  if (!take(rest, ">") && !take(rest, "\\u003e")) {
    return std::nullopt;
  }
  return Tag{{at, static_cast<size_t>(rest.data() - text.data())}, closes, is_capitalised};
}

std::vector<Tag> find_tags(std::string_view text) {
  std::vector<Tag> tags;
  size_t bracket = text.find('<');
  size_t escape = text.find("\\u003");
  while (bracket != escape) {
    const size_t at = std::min(bracket, escape);
    const std::optional<Tag> tag = tag_at(text, at);
    if (tag) {
      tags.push_back(*tag);
    }
    const size_t next = tag ? tag->span.end : at + 1;
    bracket = bracket < next ? text.find('<', next) : bracket;
    escape = escape < next ? text.find("\\u003", next) : escape;
  }
  return tags;
}

void add_code_spans(std::string_view text, Span line, std::vector<Span>& code) {
  text = text.substr(0, line.end);
  Span opener;
  for (size_t at = text.find('`', line.begin); at != text.npos; at = text.find('`', at)) {
    const Span run{at, skip_any(text, at, "`")};
    at = run.end;
    if (run.size() == opener.size()) {
      code.push_back({opener.begin, run.end});
      opener = {};
    } else if (opener.size() == 0 && char_at(text, run.begin - 1) != '\\') {
      opener = run;
    }
  }
}

void mark_code(std::string_view text, std::vector<Tag>& tags) {
  auto tag = tags.begin();
  std::vector<Tag*> open;
  for (const Span& code : markdown_code(text)) {
    for (open.clear(); tag != tags.end() && tag->span.begin < code.end; ++tag) {
      tag->in_code = tag->span.begin >= code.begin;
      if (tag->in_code && !tag->closes) {
        open.push_back(&*tag);
      } else if (tag->in_code && !open.empty()) {
        // Not the PKey<Private> that the block holds.
        while (open.size() > 1 && open.back()->is_capitalised && !tag->is_capitalised) {
          open.pop_back();
        }
        open.back()->paired_in_code = tag->paired_in_code = true;
        open.pop_back();
      }
    }
  }
}

// Private text need not be Markdown, so within a block only `<private>` and `</private>` with
// backticks on both sides are mentions.
bool is_quoted(std::string_view text, const Tag& tag) {
  return char_at(text, tag.span.begin - 1) == '`' && char_at(text, tag.span.end) == '`' &&
         !tag.paired_in_code;
}

// As in PKey<Private> or parse::<Private>. In JSON, the "n" of a line break is no identifier.
bool follows_identifier(std::string_view text, const Tag& tag) {
  std::string_view before = text.substr(0, tag.span.begin);
  before.remove_suffix(before.ends_with("::") ? 2 : 0);
  size_t start = before.size();
  while (start > 0 && text::is_word(before[start - 1])) {
    --start;
  }
  const std::string_view word = before.substr(start);
  return std::ranges::any_of(word, text::is_letter) &&
         !(char_at(before, start - 1) == '\\' &&
           ((word.size() == 1 && is_one_of(word[0], "bfnrt")) || word[0] == 'u'));
}

// Such a tag is code, unless a closing tag is left over for it. That one takes the earliest which
// is spelled as it is, so that in doubt more is hidden.
void drop_type_arguments(std::string_view text, std::vector<Tag>& tags) {
  std::vector<Tag*> waiting;
  std::array<std::deque<Tag*>, 2> by_spelling;
  std::array<std::deque<Tag*>, 2> by_spelling_in_code;
  bool after_opener_in_code = false; // Which a closing tag takes before one of another spelling.
  size_t depth = 0;
  for (Tag& tag : tags) {
    std::deque<Tag*>& alike = by_spelling.at(tag.is_capitalised ? 1 : 0);
    std::deque<Tag*>& alike_in_code = by_spelling_in_code.at(tag.is_capitalised ? 1 : 0);
    const bool closes_that_opener = tag.closes && std::exchange(after_opener_in_code, false);
    if (!tag.closes && follows_identifier(text, tag)) {
      tag.is_type_argument = !tag.paired_in_code;
      depth += tag.paired_in_code ? 1 : 0;
      if (tag.is_type_argument) {
        waiting.push_back(&tag);
      }
      (tag.in_code ? alike_in_code : alike).push_back(&tag);
    } else if (!tag.closes) {
      after_opener_in_code = tag.in_code && !tag.paired_in_code;
      depth += after_opener_in_code ? 0 : 1;
    } else if (is_quoted(text, tag)) {
      continue;
    } else if (depth > 0) {
      --depth;
    } else {
      for (std::deque<Tag*>* each : {&alike, &alike_in_code}) {
        while (!each->empty() && !each->front()->is_type_argument) {
          each->pop_front();
        }
      }
      while (!waiting.empty() && !waiting.back()->is_type_argument) {
        waiting.pop_back();
      }
      const std::deque<Tag*>& best = alike.empty() ? alike_in_code : alike;
      if (!waiting.empty() && !(best.empty() && closes_that_opener)) {
        (best.empty() ? waiting.back() : best.front())->is_type_argument = false;
      }
    }
  }
  std::erase_if(tags, [](const Tag& tag) { return tag.is_type_argument; });
}

bool opens_block(std::string_view text, const Tag& tag, const Tag* next) {
  // A closing tag that is more than a mention shows that the backticks around its opener were
  // strays, or belong to the private text.
  const bool is_closed =
      next != nullptr && next->closes && (!next->in_code || !is_quoted(text, *next));
  return !tag.closes && (!tag.in_code || tag.paired_in_code || is_closed);
}

} // namespace

std::vector<Span> markdown_code(std::string_view text) {
  std::vector<Span> code;
  knowledge::Fences fences;
  size_t fence_begin = 0;
  for (size_t at = 0; at < text.size();) {
    const Span line{at, std::min(text.find('\n', at), text.size())};
    const bool was_open = fences.is_open();
    if (!fences.take(was_open ? line.of(text) : text::without_bom(line.of(text)))) {
      add_code_spans(text, line, code);
    } else if (!was_open) {
      fence_begin = line.begin;
    } else if (!fences.is_open()) {
      code.push_back({fence_begin, line.end});
    }
    at = line.end + 1;
  }
  return code;
}

std::vector<Span> private_blocks(std::string_view text) {
  std::vector<Tag> tags = find_tags(text);
  if (tags.empty()) {
    return {};
  }
  mark_code(text, tags);
  drop_type_arguments(text, tags);
  std::vector<Span> blocks;
  size_t depth = 0;
  for (const Tag& tag : tags) {
    if (depth == 0 && opens_block(text, tag, &tag == &tags.back() ? nullptr : &tag + 1)) {
      blocks.push_back({tag.span.begin, text.size()});
      depth = 1;
    } else if (depth > 0 && !is_quoted(text, tag)) {
      depth = tag.closes ? depth - 1 : depth + 1;
      blocks.back().end = depth == 0 ? tag.span.end : text.size();
    }
  }
  return blocks;
}

} // namespace wolf::privacy
