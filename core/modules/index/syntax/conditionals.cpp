#include "modules/index/syntax/repairs.hpp"

#include "modules/index/syntax/literals.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace wolf::syntax {
namespace {

struct Span {
  size_t start = 0;
  size_t end = 0;
};

// From `#if` to `#endif`.
struct Group {
  std::vector<Span> directives{};
  bool is_split = false;
  bool in_dead_branch = false;
  int64_t depth_before_branch = 0;
  std::optional<int64_t> first_change{}; // Of the depth, by the first branch that counts.
  size_t first_end = 0;
};

class Scanner {
public:
  Scanner(std::string_view source, bool takes_all) : source_(source), takes_all_(takes_all) {}

  // What is to be blanked.
  std::vector<Span> run() && {
    bool starts_line = true;
    for (size_t at = 0; at < source_.size();) {
      const char c = source_[at];
      size_t end = c == '#' && starts_line ? take_directive(at) : literal_end(source_, at);
      if (end == at) {
        take_character(source_[end++]);
      }
      starts_line = c == '\n' || (starts_line && text::is_space(c));
      at = end;
    }
    return std::move(spans_);
  }

private:
  void take_character(char c) {
    depth_ += c == '{' || c == '(' ? 1 : c == '}' || c == ')' ? -1 : 0;
    last_ = text::is_space(c) ? last_ : c;
  }

  // Not after an upper-case word or a parenthesis, which may be a macro that needs no semicolon.
  bool is_in_construct() const {
    return text::is_lower(last_) || std::string_view(",(=>").find(last_) != std::string_view::npos;
  }

  size_t directive_end(size_t at) const {
    while (at < source_.size() && (source_[at] != '\n' || source_[at - 1] == '\\')) {
      at = std::max(literal_end(source_, at), at + 1);
    }
    return at;
  }

  // Gives its end, or `start` for code such as Swift's `#Preview {`.
  size_t take_directive(size_t start) {
    const size_t word_start = std::min(source_.find_first_not_of(" \t", start + 1), source_.size());
    const std::string_view rest = source_.substr(word_start);
    const std::string_view word = first_word(rest);
    const bool opens = word == "if" || word == "ifdef" || word == "ifndef";
    if (!opens && !word.starts_with("el") && word != "endif") {
      return word == "define" || word == "include" || word == "region" ? directive_end(start)
                                                                       : start;
    }
    const Span line{start, directive_end(start)};
    if (opens) {
      open_.push_back({.is_split = takes_all_ || is_in_construct()});
    } else if (open_.empty()) {
      return line.end;
    } else {
      end_branch(open_.back(), start);
    }
    Group& group = open_.back();
    group.directives.push_back(line);
    group.depth_before_branch = depth_;
    group.in_dead_branch = word == "if" && is_zero(text_of({word_start + word.size(), line.end}));
    if (word == "endif") {
      end_group(group);
      open_.pop_back();
    }
    return line.end;
  }

  void end_branch(Group& group, size_t end) {
    const int64_t change = depth_ - group.depth_before_branch;
    group.is_split |= change != 0 || (!group.in_dead_branch && is_in_construct());
    if (group.in_dead_branch || (change != 0 && change == group.first_change)) {
      drop({group.directives.back().end, end});
      depth_ = group.depth_before_branch;
    } else if (!group.first_change) {
      group.first_change = change;
      group.first_end = end;
    }
  }

  void end_group(Group& group) {
    const Span last = group.directives.back();
    const std::string_view next = text::trim_start(source_.substr(last.end));
    // Each branch is a head for the body that follows.
    if (last_ != ';' && last_ != '}' && next.starts_with('{')) {
      drop({group.first_change ? group.first_end : last.start, last.start});
      group.is_split = true;
    }
    if (group.is_split || first_word(next) == "else") {
      spans_.insert(spans_.end(), group.directives.begin(), group.directives.end());
    }
  }

  // It replaces the spans inside it, so that nesting blanks no byte again and again.
  void drop(Span span) {
    while (!spans_.empty() && spans_.back().start >= span.start) {
      spans_.pop_back();
    }
    spans_.push_back(span);
  }

  std::string_view text_of(Span span) const {
    return source_.substr(span.start, span.end - span.start);
  }

  static bool is_zero(std::string_view condition) {
    return text::trim(condition.substr(0, condition.find('/'))) == "0";
  }

  std::string_view source_;
  bool takes_all_;
  int64_t depth_ = 0;
  char last_ = ';'; // Of the code so far.
  std::vector<Group> open_;
  std::vector<Span> spans_;
};

void blank_conditionals(std::string& source, bool takes_all) {
  if (text::contains(source, "endif")) {
    for (const Span span : Scanner(source, takes_all).run()) {
      blank(source, span.start, span.end);
    }
  }
}

} // namespace

void blank_split_conditionals(std::string& source) { blank_conditionals(source, false); }

void blank_all_conditionals(std::string& source) { blank_conditionals(source, true); }

} // namespace wolf::syntax
