#include "formats/sentences.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <utility>

namespace wolf::knowledge {
namespace {

class SentenceCutter {
public:
  void add_code(std::string_view written, std::string_view content) {
    open().text += written;
    open().terms.push_back({Term::Kind::code, std::string(text::trim(content)), ""});
  }

  void add_prose(std::string_view prose) {
    const std::string plain = text::replace_all(prose, "**", "");
    for (bool is_first = true; const std::string_view piece : text::split(plain, ' ')) {
      if (!std::exchange(is_first, false) && !has_ended_) {
        open().text += ' ';
      }
      if (!piece.empty()) {
        open().text += piece;
        const std::string spaced =
            text::replace_all(text::replace_all(piece, "—", " - "), "’", "'");
        for (const std::string_view word : text::split(spaced, ' ')) {
          add_word(word);
        }
      }
    }
  }

  std::vector<Sentence> finish() { return std::move(sentences_); }

private:
  Sentence& open() {
    return std::exchange(has_ended_, false) ? sentences_.emplace_back() : sentences_.back();
  }

  void add_marks(std::string_view marks) {
    for (const char mark : marks) {
      if (text::contains(",:;()/", {&mark, 1})) {
        sentences_.back().terms.push_back({Term::Kind::mark, {mark}, {mark}});
      }
    }
  }

  void add_word(std::string_view word) {
    if (text::is_listed(word, "- -- – → -> / |")) {
      return add_marks(word == "/" ? "/" : ";");
    }
    const size_t begin = std::min(word.find_first_not_of("(\"'_"), word.size());
    size_t end = std::max(word.find_last_not_of(".,:;!?)\"'*_") + 1, begin);
    // The brackets of a call belong to it.
    end += end > begin && word[end - 1] == '(' && word.substr(end).starts_with(')') ? 1U : 0U;
    std::string_view core = word.substr(begin, end - begin);
    if (core.starts_with('*') && !core.starts_with("*.")) {
      core.remove_prefix(1);
    }
    add_marks(word.substr(0, begin));
    if (std::ranges::any_of(core, text::is_alnum)) {
      sentences_.back().terms.push_back({Term::Kind::word, std::string(core), text::lower(core)});
    }
    add_marks(word.substr(end));
    // A question states nothing.
    if (text::contains(word.substr(end), "?")) {
      sentences_.back().terms.clear();
    }
    has_ended_ = word.find_first_of(".!?", end) != text::npos &&
                 !text::is_listed(text::lower(core), "e.g i.e vs");
  }

  std::vector<Sentence> sentences_;
  bool has_ended_ = true;
};

} // namespace

std::vector<Sentence> sentences_of(std::string_view prose) {
  const std::string line = text::one_line(prose);
  SentenceCutter cutter;
  size_t done = 0;
  for (const CodeSpan& span : code_spans(line)) {
    cutter.add_prose(line.substr(done, span.begin - done));
    cutter.add_code(line.substr(span.begin, span.end - span.begin), span.content);
    done = span.end;
  }
  cutter.add_prose(line.substr(done));
  return cutter.finish();
}

bool take(Terms& terms, std::string_view phrases) {
  return text::any_of_list(phrases, '|', [&](std::string_view phrase) {
    size_t count = 0;
    const bool differs = text::any_of_list(phrase, ' ', [&](std::string_view word) {
      return count == terms.size() || terms[count++].key != word;
    });
    terms = terms.subspan(differs ? 0 : count);
    return !differs;
  });
}

void skip(Terms& terms, std::string_view phrases) {
  while (take(terms, phrases)) {
  }
}

bool holds(Terms terms, std::string_view phrases) {
  while (!terms.empty() && !starts_with(terms, phrases)) {
    terms = terms.subspan(1);
  }
  return !terms.empty();
}

} // namespace wolf::knowledge
