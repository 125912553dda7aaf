#include "modules/index/syntax/notebook.hpp"

#include "modules/index/syntax/literals.hpp"
#include "util/json/jsonc.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <span>

namespace wolf::syntax {
namespace {

const jsonc::Node& member_of(const jsonc::Node& object, std::string_view key) {
  static const jsonc::Node missing;
  const auto found = std::ranges::find(object.children, key, &jsonc::Node::key);
  return found == object.children.end() ? missing : *found;
}

jsonc::Node python_notebook(std::string_view source) {
  jsonc::Node root;
  try {
    root = jsonc::parse(source).root.value_or(jsonc::Node());
  } catch (const Error& error) {
    throw Error(text::format("the notebook is not valid JSON: {}", error.what()));
  }
  if (!text::trim(source).empty() && !member_of(root, "cells").is_array()) {
    throw Error("the notebook has no `cells`; save it in format 4");
  }
  const jsonc::Node& metadata = member_of(root, "metadata");
  std::string language = member_of(member_of(metadata, "language_info"), "name").scalar.string();
  if (language.empty()) {
    language = member_of(member_of(metadata, "kernelspec"), "language").scalar.string();
  }
  if (!language.empty() && !text::contains_any(text::lower(language), "python|pyspark")) {
    throw Error("only notebooks in Python are read");
  }
  return root;
}

// Turns the lines of one cell into plain Python. No line grows.
class Magics {
public:
  std::string python_of(std::string_view line) {
    const std::string_view code = text::trim(line);
    if (!std::exchange(has_begun_, has_begun_ || !code.empty()) && code.starts_with("%%")) {
      is_foreign_ = !text::is_listed(first_word(code.substr(2)), "time timeit capture prun debug");
      return "";
    }
    if (is_foreign_ || is_continued_) {
      is_continued_ = code.ends_with('\\');
      return "";
    }
    const std::string_view indent = line.substr(0, line.size() - text::trim_start(line).size());
    if (code.starts_with("%time ")) {
      return std::string(indent).append(text::trim_start(code.substr(6)));
    }
    const size_t value = std::min(code.find("= !"), code.find("= %"));
    const bool assigns = value != text::npos && code.find_first_of("\"'#(") > value;
    if ((!assigns && !is_magic(code)) || text::contains_any(code, R"("""|''')")) {
      return std::string(line);
    }
    is_continued_ = code.ends_with('\\');
    // Something stays, since it may be all that a block holds.
    return std::string(indent).append(code.substr(0, assigns ? value + 2 : 0)).append("0");
  }

private:
  static bool is_magic(std::string_view code) {
    return code.size() > 1 && (code[0] == '?' || (code[0] == '!' && code[1] != '=') ||
                               (code[0] == '%' && text::is_letter(code[1])) ||
                               (code.ends_with('?') && code.find_first_of(" #") == text::npos));
  }

  bool has_begun_ = false;
  bool is_foreign_ = false; // As after %%bash.
  bool is_continued_ = false;
};

// Writes each string from the start of its line, as Python's indentation needs. That always fits:
// no text is longer than its JSON, and a soft line end is as long as `\n` or a pair of quotes.
class Layout {
public:
  Layout(std::string_view source, bool keeps_magics) : keeps_magics_(keeps_magics), code_(source) {
    blank(code_, 0, code_.size());
    const jsonc::Node root = python_notebook(source);
    for (const jsonc::Node& cell : member_of(root, "cells").children) {
      if (member_of(cell, "cell_type").scalar.view() == "code") {
        const jsonc::Node& lines = member_of(cell, "source");
        Magics magics;
        for (const jsonc::Node& string :
             lines.is_array() ? std::span(lines.children) : std::span(&lines, 1)) {
          add(string, magics);
        }
      }
    }
  }

  std::string code() && { return std::move(code_); }

private:
  void add(const jsonc::Node& string, Magics& magics) {
    if (string.scalar.view().empty()) {
      return;
    }
    std::vector<std::string> lines;
    for (const std::string_view line : text::lines(string.scalar.view())) {
      lines.push_back(keeps_magics_ ? std::string(line) : magics.python_of(line));
    }
    const std::string_view gap = std::string_view(code_).substr(end_, string.begin - end_);
    if (const size_t last = gap.rfind('\n'); last != text::npos) {
      // A backslash continues a line only as its last byte.
      if (!keeps_magics_ && end_ > 0 && code_[end_ - 1] == '\\') {
        std::swap(code_[end_ - 1], code_[end_ + gap.find('\n') - 1]);
      }
      end_ += last + 1;
    } else if (end_ > 0) {
      write(soft_line_end);
    }
    write(text::join(lines, soft_line_end));
  }

  void write(std::string_view part) {
    code_.replace(end_, part.size(), part);
    end_ += part.size();
  }

  bool keeps_magics_;
  std::string code_;
  size_t end_ = 0; // Of what is written.
};

} // namespace

bool is_notebook(std::string_view path) { return platform::extension_of(path) == "ipynb"; }

void keep_notebook_code(std::string& source) { source = Layout(source, false).code(); }

std::string notebook_code(std::string_view source) {
  const std::string padded = Layout(source, true).code();
  std::string code;
  for (const std::string_view line : text::lines(padded)) {
    code.append(text::trim_end(line)).append("\n");
  }
  return code;
}

} // namespace wolf::syntax
