#include "engine/config/toml_outline.hpp"

#include "util/text/strings.hpp"

#include <openwolf/json.hpp>

#include <algorithm>

namespace wolf {
namespace {

class Scanner {
public:
  using Path = TomlOutline::Path;

  explicit Scanner(std::string_view source)
      : source_(source), at_(source.size() - text::without_bom(source).size()) {}

  TomlOutline scan() {
    outline_.sections.push_back({{}, at_, source_.size()});
    while (skip_trivia()) {
      if (source_[at_] == '[') {
        read_header();
      } else {
        read_entry(outline_.sections.back().path, false);
      }
    }
    return std::move(outline_);
  }

private:
  bool take(std::string_view token) {
    const bool found = source_.substr(at_).starts_with(token);
    at_ += found ? token.size() : 0;
    return found;
  }

  std::string_view take_until(std::string_view stops) {
    const size_t begin = at_;
    at_ = std::min(source_.find_first_of(stops, at_ + 1), source_.size());
    return source_.substr(begin, at_ - begin);
  }

  // False at the end of the text.
  bool skip_trivia() {
    while (at_ < source_.size()) {
      if (source_[at_] == '#') {
        outline_.comments.push_back(take_until("\r\n"));
      } else if (text::is_space(source_[at_])) {
        ++at_;
      } else {
        return true;
      }
    }
    return false;
  }

  // Empty if no string starts here.
  std::string_view take_string() {
    const size_t begin = at_;
    for (const std::string_view quote : {R"(""")", "'''", "\"", "'"}) {
      if (take(quote)) {
        while (at_ < source_.size() && !take(quote)) {
          at_ = std::min(at_ + (quote[0] == '"' && source_[at_] == '\\' ? 2 : 1), source_.size());
        }
        // A multi-line string may end in up to two quotes of its own.
        while (quote.size() == 3 && take(quote.substr(2))) {
        }
        break;
      }
    }
    return source_.substr(begin, at_ - begin);
  }

  std::string read_name() {
    const std::string_view quoted = take_string();
    if (quoted.empty()) {
      return std::string(take_until(" \t.=]"));
    }
    try {
      return Json::parse(quoted).string();
    } catch (const Error&) {
      return std::string(quoted.substr(1, quoted.size() - 2)); // A literal string.
    }
  }

  Path read_path(Path path) {
    do {
      skip_trivia();
      path.push_back(read_name());
      skip_trivia();
    } while (take("."));
    return path;
  }

  void read_header() {
    outline_.sections.back().end = at_;
    const bool repeats = take("[[") || !take("[");
    Path path = read_path({});
    take(repeats ? "]]" : "]");
    if (repeats) {
      path.emplace_back(); // No name leads into an array.
    }
    outline_.sections.push_back({std::move(path), at_, source_.size()});
  }

  void read_entry(const Path& owner, bool is_inline) {
    const size_t begin = at_;
    const Path path = read_path(owner);
    take("=");
    skip_trivia();
    const size_t value = at_;
    skip_value(path);
    outline_.entries.push_back({path, is_inline, begin, value, at_});
  }

  void skip_value(const Path& path) {
    const bool is_table = take("{");
    if (is_table || take("[")) {
      while (skip_trivia() && !take(is_table ? "}" : "]")) {
        if (!take(",")) {
          is_table ? read_entry(path, true) : skip_value({""});
        }
      }
    } else if (take_string().empty()) {
      const size_t begin = at_;
      at_ = begin + text::trim_end(take_until(",]}#\n")).size();
    }
  }

  std::string_view source_;
  size_t at_;
  TomlOutline outline_;
};

} // namespace

TomlOutline outline_toml(std::string_view source) { return Scanner(source).scan(); }

} // namespace wolf
