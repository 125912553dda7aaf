#include "modules/index/anatomy/document.hpp"

#include "util/markdown/fences.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/boundary.hpp>

#include <unordered_set>

namespace wolf::anatomy {
namespace {

std::vector<Line> split_lines(std::string_view text) {
  std::vector<Line> lines;
  while (!text.empty()) {
    const size_t feed = text.find('\n');
    const std::string_view whole = text.substr(0, feed == text.npos ? feed : feed + 1);
    const size_t size = whole.size() - (whole.ends_with("\r\n") ? 2
                                        : whole.ends_with('\n') ? 1
                                                                : 0);
    lines.push_back({.text = whole.substr(0, size), .end = whole.substr(size)});
    text.remove_prefix(whole.size());
  }
  return lines;
}

// "src/" for "## src/" and for "## src/ (the code)".
std::optional<std::string> folder_in(std::string_view heading) {
  std::string_view title = heading.substr(heading.find(' ') + 1);
  title = text::trim_end(title);
  if (!title.ends_with('/')) {
    title = title.substr(0, title.find("/ ") + 1);
  }
  if (title.empty()) {
    return std::nullopt;
  }
  title.remove_prefix(title.starts_with("./") ? 2 : 0);
  return std::string(title);
}

bool is_symbol_line(std::string_view line) {
  return text::starts_with_any(line, "  - fn `|  - class `|  - section `|  - method `") &&
         text::contains(line, "` L") && line.ends_with(" tok)");
}

// An entry may hold private words. One that opens a private block loses its size to the filter,
// and is left alone with that block.
bool is_entry(std::string_view line, std::string_view visible) {
  const std::optional<Entry> entry = parse_entry(line);
  if (!entry || visible == line) {
    return entry.has_value();
  }
  const std::optional<Entry> seen = parse_entry(visible);
  return seen && (seen->tokens || visible.ends_with(not_indexed));
}

class Parser {
public:
  explicit Parser(Document& document) : document_(document) {}

  void read(Line& line, std::string_view visible) {
    if (fences_.take(visible)) {
      line.role = Role::hidden;
      return;
    }
    if (text::starts_with_any(visible, "## |### ") && line.text.starts_with("##")) {
      read_heading(line);
    } else if (folder_ && is_entry(line.text, visible)) {
      read_entry(line);
    } else if (visible != line.text) {
      line.role = Role::hidden;
    } else {
      read_other(line);
    }
  }

  bool is_in_fence() const { return fences_.is_open(); }

  void mark_improved() const {
    for (Line& line : document_.lines) {
      const std::string_view description = line.entry.description;
      const bool is_stock = document_.is_old_scan && is_old_stock(description);
      line.is_improved = line.role == Role::entry && !description.empty() && !is_stock &&
                         !generated_.contains(fingerprint(*line.path, description));
    }
  }

private:
  void read_heading(Line& line) {
    std::optional<std::string> folder = folder_in(line.text);
    if (line.text.starts_with("###")) {
      folder_ = folder ? folder : section_folder_;
      return;
    }
    // Where "root/" is the first section, it is another tool's name for "./".
    if (folder == "root/" && !has_banner_ && !has_folder_) {
      folder = "";
    }
    has_folder_ |= folder.has_value();
    line.role = Role::heading;
    line.path = folder_ = section_folder_ = folder;
  }

  void read_entry(Line& line) const {
    line.role = Role::entry;
    line.entry = *parse_entry(line.text);
    // One older tool writes whole paths, on Windows with backslashes.
    const bool is_ours = !text::contains(line.text, "` -- ");
    const std::string name =
        is_ours ? std::string(line.entry.name) : text::replace_all(line.entry.name, "\\", "/");
    line.path = text::contains(name, "/") && name.starts_with(*folder_) ? name : *folder_ + name;
  }

  void read_other(Line& line) {
    if (line.text.starts_with(fingerprints_start) && line.text.ends_with("-->")) {
      line.role = Role::fingerprints;
      for (const std::string_view word : text::split(line.text, ' ')) {
        generated_.insert(word);
      }
    } else if (const auto summary = section_folder_ ? parse_summary(line.text) : std::nullopt) {
      line.role = Role::summary;
      document_.summaries.emplace(*section_folder_, *summary);
    } else if (!has_folder_ && line.text.starts_with(banner_start)) {
      line.role = Role::banner;
      has_banner_ = true;
      document_.is_old_scan = text::contains(line.text, "Last scanned");
    } else if (!has_folder_ && line.text.starts_with("> Files: ") &&
               text::contains(line.text, " tracked")) {
      line.role = Role::count;
    } else if (line.text.starts_with("> Status: Pending initial scan") ||
               is_symbol_line(line.text)) {
      line.role = Role::obsolete;
    }
    document_.has_conflict |= text::starts_with_any(line.text, "<<<<<<< |>>>>>>> ");
  }

  Document& document_;
  knowledge::Fences fences_;
  std::optional<std::string> section_folder_;
  std::optional<std::string> folder_; // That of a level-3 heading, if it names one.
  bool has_folder_ = false;
  bool has_banner_ = false;
  std::unordered_set<std::string_view> generated_;
};

// Sets aside the lines after the last one that is sure to be outside what never ends.
void cut_tail(Document& document, std::string_view text) {
  std::vector<Line>& lines = document.lines;
  const char* start = text.data() + text.size();
  while (!lines.empty() &&
         (lines.back().role == Role::hidden || text::trim(lines.back().text).empty())) {
    start = lines.back().text.data();
    lines.pop_back();
  }
  document.private_tail = {start, text.data() + text.size()};
}

} // namespace

bool is_old_stock(std::string_view description) {
  return text::starts_with_any(description, "Exports |Declares ");
}

Document parse_document(std::string_view text, std::string_view visible) {
  Document document{.lines = split_lines(text), .private_tail = ""};
  const std::vector<std::string_view> visible_lines = text::split(visible, '\n');
  if (visible_lines.size() < document.lines.size()) {
    throw Error("cannot update .wolf/anatomy.md: the privacy filter joined some of its lines");
  }
  Parser parser(document);
  for (size_t index = 0; index < document.lines.size(); ++index) {
    std::string_view seen = visible_lines[index];
    seen.remove_suffix(seen.ends_with('\r') ? 1 : 0);
    parser.read(document.lines[index], seen);
  }
  parser.mark_improved();
  if (!visible.ends_with(end_probe) || parser.is_in_fence()) {
    cut_tail(document, text);
  }
  return document;
}

Document parse_document(std::string_view text) {
  return parse_document(text, std::string(text).append(end_probe));
}

} // namespace wolf::anatomy
