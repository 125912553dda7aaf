#include "modules/rules/cerebrum/symbol_mentions.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

constexpr size_t shortest_name = 4;
constexpr size_t longest_name = 100;
constexpr size_t most_mentions = 50;

// Spelled like code, but prose means the product or the naming style.
constexpr std::string_view product_names =
    " javascript typescript github gitlab openai macos ipados iphone ipad mysql postgresql mongodb "
    "graphql powershell websocket websockets webkit youtube linkedin paypal wordpress fastapi "
    "pytorch numpy nodejs devops saas paas iaas openwolf chatgpt camelcase pascalcase snake_case ";
// Defined in so many files that naming one points at none.
constexpr std::string_view everyday_names =
    " main init test tests setup teardown start stop close open read write load save parse build "
    "create update delete remove render handle handler process execute apply call send fetch print "
    "format reset clear clone copy next value values name type data item items list size length "
    "count index find filter sort push insert append check validate connect error result option "
    "options config context state status string object array default event request response "
    "client server model view props node none true false null constructor dispose tostring "
    "to_string ";
constexpr std::string_view file_extensions =
    " js jsx mjs cjs ts tsx py rs go c h cc cpp hpp cs java kt swift rb php sh md json toml yaml "
    "yml txt html css vue xml lock log ";

bool is_among(std::string_view word, std::string_view list) {
  return text::is_listed(text::lower(word), list);
}

bool has_several_words(std::string_view name) {
  const size_t first = name.find_first_not_of('_');
  if (first == name.npos) {
    return false;
  }
  const std::string_view core = name.substr(first, name.find_last_not_of('_') + 1 - first);
  return core.find('_') != core.npos || std::ranges::adjacent_find(core, [](char a, char b) {
                                          return text::is_lower(a) && text::is_upper(b);
                                        }) != core.end();
}

// A stretch such as `a.b::c`, with what the text around it says.
struct Chain {
  std::vector<std::string_view> parts;
  bool is_code = false;  // It lies in backticks.
  bool is_whole = false; // And nothing else does, arguments aside.
  bool is_called = false;
};

bool is_telling(std::string_view name, const Chain& chain) {
  if (name.size() < shortest_name || is_among(name, everyday_names)) {
    return false;
  }
  if (has_several_words(name)) {
    return chain.is_code || !is_among(name, product_names);
  }
  return chain.is_called || (chain.is_whole && text::is_upper(name.front()));
}

void add_mentions(const Chain& chain, std::vector<SymbolMention>& mentions) {
  const auto add = [&](std::string_view name, std::string_view owner) {
    SymbolMention mention{std::string(name), std::string(owner)};
    if (name.size() <= longest_name && mentions.size() < most_mentions &&
        std::ranges::find(mentions, mention) == mentions.end()) {
      mentions.push_back(std::move(mention));
    }
  };
  const std::string_view last = chain.parts.back();
  if (chain.parts.size() == 1) {
    if (is_telling(last, chain)) {
      add(last, "");
    }
    return;
  }
  if (is_among(last, file_extensions) && !chain.is_called) {
    return;
  }
  const std::string_view owner = chain.parts[chain.parts.size() - 2];
  if (chain.is_code || chain.is_called || has_several_words(last) || has_several_words(owner) ||
      (text::is_upper(owner.front()) && text::is_lower(last.front()))) {
    add(last, owner);
  }
  // A field is no symbol, so the file that defines its owner stands for it.
  if (is_telling(owner, {})) {
    add(owner, "");
  }
}

// The length of the joint at `at`, if a name follows it.
size_t joint_at(std::string_view prose, size_t at, bool is_code) {
  for (const std::string_view joint : {".", "::", "#", "->"}) {
    const size_t next = at + joint.size();
    if (prose.substr(at).starts_with(joint) && next < prose.size() &&
        is_name_byte(prose[next], is_code)) {
      return joint.size();
    }
  }
  return 0;
}

void scan(std::string_view prose, bool is_code, std::vector<SymbolMention>& mentions) {
  for (size_t at = 0; at < prose.size(); ++at) {
    if (!is_name_byte(prose[at], is_code)) {
      continue;
    }
    const size_t begin = at;
    Chain chain{.parts = {}, .is_code = is_code};
    for (size_t joint = 0; chain.parts.empty() || joint > 0; joint = joint_at(prose, at, is_code)) {
      const size_t start = at += joint;
      while (at < prose.size() && is_name_byte(prose[at], is_code)) {
        ++at;
      }
      chain.parts.push_back(prose.substr(start, at - start));
    }
    const std::string_view rest = prose.substr(at);
    chain.is_whole = is_code && begin == 0 && (rest.empty() || rest.starts_with('('));
    chain.is_called = rest.starts_with(chain.is_whole ? "(" : "()");
    const bool in_path = rest.starts_with('/') && !chain.is_called && is_code;
    if (!in_path && !text::is_digit(prose[begin])) {
      add_mentions(chain, mentions);
    }
  }
}

} // namespace

bool is_name_byte(char c, bool in_code) {
  return text::is_word(c) || (in_code && static_cast<unsigned char>(c) >= 0x80);
}

std::vector<SymbolMention> mentioned_symbols(std::string_view prose) {
  std::vector<SymbolMention> mentions;
  size_t at = 0;
  for (const knowledge::CodeSpan& span : knowledge::code_spans(prose)) {
    scan(prose.substr(at, span.begin - at), false, mentions);
    scan(span.content, true, mentions);
    at = span.end;
  }
  scan(prose.substr(at), false, mentions);
  return mentions;
}

} // namespace wolf::cerebrum
