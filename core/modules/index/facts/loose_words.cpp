// Names in text that the reader made nothing of: a macro's body, a template, a syntax error. Only
// their hashes are kept, since such a word may be a password.
#include "modules/index/facts/builder.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::facts {
namespace {

bool is_in_name(char c) {
  return text::is_word(c) || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

size_t name_end(std::string_view text, size_t at) {
  while (at < text.size() && is_in_name(text[at])) {
    ++at;
  }
  return at;
}

bool is_called(std::string_view text, size_t end) {
  const std::string_view rest = text::trim_start(text.substr(end, 8));
  return rest.starts_with('(') || rest.starts_with("!(") || rest.starts_with("?.(") ||
         rest.starts_with("::<") || (rest.starts_with(".new") && name_end(rest, 1) == 4);
}

} // namespace

void Builder::add_loose_word(std::string_view text, size_t start, size_t end, uint32_t line) {
  draft_.terms.push_back({{Op::loose, hash_of(text.substr(start, end - start)), 0},
                          static_cast<uint32_t>(start),
                          line,
                          0,
                          is_called(text, end) ? Role::call : Role::value});
}

// `save(` or `store.save(` in the template of a component, whose script declares the first name.
void Builder::add_template_call(std::string_view text, size_t start, size_t end, uint32_t line) {
  size_t dot = start;
  while (dot > 1 && text[dot - 1] == '.' && is_in_name(text[dot - 2]) && start - dot < 100) {
    for (--dot; dot > 0 && is_in_name(text[dot - 1]);) {
      --dot;
    }
  }
  const std::vector<std::string_view> parts = text::split(text.substr(dot, end - dot), '.');
  const auto known = word_ids_.find(parts.front());
  if ((dot > 0 && text[dot - 1] == '.') || known == word_ids_.end() ||
      member_of(whole_file, known->second) == 0) {
    return add_loose_word(text, start, end, line);
  }
  Id value = name(known->second);
  for (size_t index = 1; index < parts.size(); ++index) {
    value = term(Op::member, value, word(parts[index]));
  }
  draft_.terms[value].start = static_cast<uint32_t>(start);
  draft_.terms[value].line = line;
  draft_.terms[value].role = Role::call;
}

void Builder::add_loose_words(std::string_view text, size_t start, size_t end, uint32_t line,
                              bool only_hidden) {
  text = text.substr(0, end);
  for (size_t at = start; at < end;) {
    const size_t stop = name_end(text, at);
    if (stop == at) {
      line += text[at++] == '\n' ? 1U : 0U;
      continue;
    }
    if (!text::is_digit(text[at]) && (!only_hidden || tree_.source[at] != text[at])) {
      if (only_hidden && draft_.family == Family::script && text.substr(stop).starts_with('(')) {
        add_template_call(text, at, stop, line);
      } else {
        add_loose_word(text, at, stop, line);
      }
    }
    at = stop;
  }
}

// Svelte's `$count` is the value of the store `count`.
void Builder::read_stores_as_their_variables() {
  for (Term& named : draft_.terms) {
    if (named.op == Op::name && draft_.words[named.first].starts_with('$') &&
        member_of(whole_file, named.first) == 0) {
      const auto store = word_ids_.find(draft_.words[named.first].substr(1));
      if (store != word_ids_.end() && member_of(whole_file, store->second) != 0) {
        named.first = store->second;
      }
    }
  }
}

void Builder::add_untouched_names() {
  for (size_t at = 1; at < tree_.items.size(); ++at) {
    const Tree::Item& item = tree_.items[at];
    if (is_touched_[at] || item.start == item.end) {
      continue;
    }
    if (item.type == "unread"_node || item.type == "preproc_arg"_node) {
      add_loose_words(tree_.source, item.start, item.end, item.line, false);
    } else if (draft_.family == Family::by_name ? item.may_be_name : item.is_identifier) {
      // Ruby's :save names a method too.
      const size_t start = item.start + (tree_.source[item.start] == ':' ? 1U : 0U);
      add_loose_word(tree_.source, start, item.end, item.line);
    }
  }
}

} // namespace wolf::facts
