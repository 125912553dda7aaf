#include "engine/config/toml_edit.hpp"

#include "engine/config/toml.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace wolf {
namespace {

using Path = TomlOutline::Path;
using Entry = TomlOutline::Entry;
using Section = TomlOutline::Section;

Path path_of(std::string_view table, std::string_view key) {
  const std::string dotted = std::string(table).append(table.empty() ? "" : ".").append(key);
  const std::vector<std::string_view> names = text::split(dotted, '.');
  return {names.begin(), names.end()};
}

size_t shared_depth(const Path& left, const Path& right) {
  return static_cast<size_t>(std::ranges::mismatch(left, right, text::equals_ignoring_case).in1 -
                             left.begin());
}

bool leads_to(const Path& start, const Path& path) {
  return shared_depth(start, path) == start.size();
}

std::string as_toml(const Json& value) {
  if (value.is_array()) {
    std::vector<std::string> items;
    for (const Json& item : value.items()) {
      items.push_back(as_toml(item));
    }
    return "[" + text::join(items, ", ") + "]";
  }
  // JSON's escapes are TOML's too, but TOML also forbids a bare DEL.
  return text::replace_all(value.dump(), "\x7F", "\\u007F");
}

std::string print_path(std::span<const std::string> path) {
  std::vector<std::string> names;
  for (const std::string& name : path) {
    const bool bare =
        std::ranges::all_of(name, [](char c) { return text::is_word(c) || c == '-'; });
    names.push_back(bare && !name.empty() ? name : as_toml(name));
  }
  return text::join(names, ".");
}

class TomlText {
public:
  explicit TomlText(std::string_view source)
      : source_(source), line_end_(text::line_end_of(source)), outline_(outline_toml(source)) {}

  // One in the very same letter case wins.
  const Entry* find(const Path& path) const {
    const Entry* found = nullptr;
    for (const Entry& entry : outline_.entries) {
      if (entry.path.size() == path.size() && leads_to(entry.path, path) &&
          (found == nullptr || entry.path == path)) {
        found = &entry;
      }
    }
    return found;
  }

  std::string replaced(const Entry& entry, const std::string& value) const {
    return spliced(entry.value, entry.end, value)
        .insert(line_start(entry.begin),
                entry.is_inline ? "" : comments_in(entry.value, entry.end));
  }

  std::string removed(const Entry& entry) const {
    if (!entry.is_inline) {
      const size_t end = next_line(entry.end);
      return spliced(line_start(entry.begin), end, comments_in(entry.value, end));
    }
    const size_t before = source_.find_last_not_of(" \t", entry.begin - 1);
    const size_t after = source_.find_first_not_of(" \t", entry.end);
    if (source_[after] == ',') {
      return spliced(entry.begin, source_.find_first_not_of(" \t", after + 1), "");
    }
    return source_[before] == ',' ? spliced(before, entry.end, "") : spliced(before + 1, after, "");
  }

  std::string added(const Path& path, const std::string& value) const {
    const auto assignment = [&](size_t depth) {
      return print_path(std::span(path).subspan(depth)) + " = " + value;
    };
    for (const Entry& entry : outline_.entries) {
      if (leads_to(entry.path, path) && source_[entry.value] == '{') {
        const size_t last = source_.find_last_not_of(" \t", entry.end - 2);
        return last == entry.value
                   ? spliced(last + 1, entry.end - 1, " " + assignment(entry.path.size()) + " ")
                   : spliced(last + 1, last + 1, ", " + assignment(entry.path.size()));
      }
      refuse_clash(entry.path, path, leads_to(entry.path, path), entry.begin);
    }
    const Section* home = &outline_.sections.front();
    for (const Section& section : outline_.sections) {
      const bool is_array = !section.path.empty() && section.path.back().empty();
      refuse_clash(section.path, path,
                   is_array && shared_depth(section.path, path) + 1 == section.path.size(),
                   section.body);
      if (leads_to(section.path, path) && section.path.size() > home->path.size()) {
        home = &section;
      }
    }
    const size_t depth = home->path.size();
    const Entry* sibling = last_sibling(*home, path);
    if (depth + 1 < path.size() && sibling == nullptr) {
      const bool wants_gap = !text::trim(text::without_bom(source_)).empty() &&
                             !source_.ends_with(line_end_ + line_end_);
      return with_line(source_.size(), (wants_gap ? line_end_ : "") + "[" +
                                           print_path({path.data(), path.size() - 1}) + "]" +
                                           line_end_ + assignment(path.size() - 1));
    }
    const size_t fallback = sibling != nullptr ? next_line(sibling->end)
                            : depth == 0       ? home->body
                                               : next_line(home->body);
    return with_line(
        after_default(*home, print_path(std::span(path).subspan(depth))).value_or(fallback),
        assignment(depth));
  }

private:
  size_t offset_of(std::string_view part) const {
    return static_cast<size_t>(part.data() - source_.data());
  }
  size_t line_start(size_t at) const {
    return std::max(source_.rfind('\n', at) + 1, outline_.sections.front().body);
  }
  size_t next_line(size_t at) const {
    return std::min(source_.find('\n', at), source_.size() - 1) + 1;
  }
  std::string spliced(size_t begin, size_t end, std::string_view with) const {
    return std::string(source_).replace(begin, end - begin, with);
  }
  std::string with_line(size_t at, const std::string& line) const {
    const bool open_line = at > outline_.sections.front().body && source_[at - 1] != '\n';
    return spliced(at, at, (open_line ? line_end_ : "") + line + line_end_);
  }

  // As lines of their own, to outlive the value that they stood in.
  std::string comments_in(size_t begin, size_t end) const {
    std::string lines;
    for (const std::string_view comment : outline_.comments) {
      if (offset_of(comment) >= begin && offset_of(comment) < end) {
        lines.append(comment).append(line_end_);
      }
    }
    return lines;
  }

  void refuse_clash(const Path& existing, const Path& path, bool blocks, size_t at) const {
    if (blocks || leads_to(path, existing)) {
      throw Error(text::format("line {}: this conflicts with the setting {}; remove it",
                               std::ranges::count(source_.substr(0, at), '\n') + 1,
                               print_path(path)));
    }
  }

  // The last entry of the section that is in the same table as `path`, or near enough that TOML
  // forbids a header for that table.
  const Entry* last_sibling(const Section& section, const Path& path) const {
    const size_t depth = std::min(section.path.size() + 1, path.size() - 1);
    const Entry* last = nullptr;
    for (const Entry& entry : outline_.entries) {
      if (!entry.is_inline && entry.begin >= section.body && entry.begin < section.end &&
          shared_depth(entry.path, path) >= depth) {
        last = &entry;
      }
    }
    return last;
  }

  bool is_inside_value(size_t at) const {
    return std::ranges::any_of(outline_.entries,
                               [&](const Entry& e) { return e.value < at && at < e.end; });
  }

  std::optional<size_t> after_default(const Section& section, std::string_view key) const {
    for (const std::string_view comment : outline_.comments) {
      const size_t at = offset_of(comment);
      if (at < section.body || at >= section.end) {
        continue;
      }
      const std::string_view content = text::trim(comment.substr(1));
      if (content.starts_with('[') && content.ends_with(']')) {
        break; // What follows belongs to a table that is commented out.
      }
      if (text::starts_with_ignoring_case(content, key) &&
          text::trim(content.substr(key.size())).starts_with('=') && !is_inside_value(at)) {
        return next_line(at);
      }
    }
    return std::nullopt;
  }

  std::string_view source_;
  std::string line_end_;
  TomlOutline outline_;
};

} // namespace

std::string with_toml_value(std::string_view text, std::string_view table, std::string_view key,
                            const Json& value) {
  const TomlText toml(text);
  const Path path = path_of(table, key);
  const Entry* entry = toml.find(path);
  return entry != nullptr ? toml.replaced(*entry, as_toml(value))
                          : toml.added(path, as_toml(value));
}

std::string without_toml_value(std::string_view text, std::string_view table,
                               std::string_view key) {
  const TomlText toml(text);
  const Entry* entry = toml.find(path_of(table, key));
  // Again, for the same key in another letter case.
  return entry != nullptr ? without_toml_value(toml.removed(*entry), table, key)
                          : std::string(text);
}

} // namespace wolf
