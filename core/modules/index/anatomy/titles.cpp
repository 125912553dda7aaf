// What documents and manifests say about themselves.
#include "formats/salvage.hpp"
#include "modules/index/anatomy/own_words.hpp"
#include "util/markdown/fences.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/json.hpp>

#include <algorithm>
#include <span>

namespace wolf::anatomy {
namespace {

using Lines = std::span<const std::string_view>;
using text::npos;

// The position of the quote that closes the one at `open`, or npos.
size_t closing_quote(std::string_view text, size_t open) {
  for (size_t at = open + 1; at < text.size(); ++at) {
    if (text[at] == text[open]) {
      return at;
    }
    at += text[at] == '\\' ? 1 : 0;
  }
  return npos;
}

// The value of `key: value` or `key = value` on the first of `lines`.
std::string value_of(Lines lines, std::string_view key) {
  std::string_view value = lines.front();
  value = value.starts_with(key) ? text::trim(value.substr(key.size())) : "";
  if (!text::starts_with_any(value, ":|=")) {
    return "";
  }
  value = text::trim(value.substr(1));
  if (text::is_listed(value, R"(> >- | |- """ ''' """\)")) {
    return lines.size() > 1 ? std::string(text::trim(lines[1])) : "";
  }
  value.remove_prefix(value.starts_with(R"(""")") ? 2 : 0);
  if (text::starts_with_any(value, "\"|'")) {
    return text::replace_all(value.substr(1, closing_quote(value, 0) - 1), "\\\"", "\"");
  }
  return std::string(value.starts_with('{') ? "" : value.substr(0, value.find(" #")));
}

std::string first_value_of(Lines lines, std::string_view key) {
  std::string value;
  for (; !lines.empty() && value.empty(); lines = lines.subspan(1)) {
    value = value_of(lines, key);
  }
  return value;
}

// Takes the front matter off `lines`.
Lines take_front_matter(Lines& lines) {
  if (lines.empty() || !text::is_listed(text::trim(lines.front()), "--- +++")) {
    return {};
  }
  const auto end = std::find(lines.begin() + 1, lines.end(), lines.front());
  if (end == lines.end()) {
    return {};
  }
  const Lines front_matter(lines.begin() + 1, end);
  lines = Lines(end + 1, lines.end());
  return front_matter;
}

// Without HTML tags, images, the addresses of links and bold marks.
std::string plain_text(std::string_view markup) {
  markup = markup.substr(0, 2000);
  std::string plain;
  for (size_t at = 0; at < markup.size(); ++at) {
    const std::string_view rest = markup.substr(at);
    const bool is_tag = rest.size() > 1 && rest[0] == '<' && !plain.ends_with('`') &&
                        (text::is_lower(rest[1]) || rest[1] == '/' || rest[1] == '!');
    const size_t length = is_tag                                 ? rest.find('>')
                          : text::starts_with_any(rest, "![|](") ? rest.find(')')
                                                                 : npos;
    if (length != npos) {
      at += length;
    } else if (rest[0] != '[' || rest.find("](") == npos) {
      plain += rest[0];
    }
  }
  return text::replace_all(plain, "**", "");
}

bool is_underline(std::string_view line) {
  line = text::trim_end(line);
  return line.size() >= 3 && text::starts_with_any(line, "=|-|~|*|#") &&
         line.find_first_not_of(line.front()) == npos;
}

std::string heading_at(Lines lines, bool has_hash_headings) {
  const std::string_view line = text::trim(lines.front());
  const size_t marks = line.find_first_not_of(line.starts_with('=') ? '=' : '#');
  if (has_hash_headings && marks > 0 && marks <= 6 && text::is_space(line[marks])) {
    const size_t last = line.find_last_not_of('#');
    return plain_text(line.substr(marks, text::is_space(line[last]) ? last - marks : npos));
  }
  if (line.starts_with("<h1")) {
    return element_text(text::join(lines.first(std::min<size_t>(lines.size(), 8)), " "), "h1");
  }
  return lines.size() > 1 && is_underline(lines[1]) ? plain_text(line) : "";
}

std::string first_heading(Lines lines, bool has_hash_headings) {
  knowledge::Fences fences;
  bool in_comment = false;
  for (; !lines.empty(); lines = lines.subspan(1)) {
    const std::string_view line = text::trim(lines.front());
    if (in_comment || (!fences.is_open() && line.starts_with("<!--"))) {
      in_comment = !text::contains(line, "-->");
    } else if (std::string heading = fences.take(line) ? "" : heading_at(lines, has_hash_headings);
               has_words(heading)) {
      return heading;
    }
  }
  return "";
}

} // namespace

std::string markup_title(std::string_view head, bool has_hash_headings) {
  const std::vector<std::string_view> all = text::lines(head);
  Lines lines = all;
  const Lines front_matter = take_front_matter(lines);
  for (const std::string_view key : {"description", "title"}) {
    if (std::string value = first_value_of(front_matter, key); !value.empty()) {
      return value;
    }
  }
  // Far into plain text, an underlined line is a part's title and not the file's.
  return first_heading(has_hash_headings ? lines : lines.first(std::min<size_t>(lines.size(), 5)),
                       has_hash_headings);
}

std::string element_text(std::string_view head, std::string_view name) {
  const std::string lowered = text::lower(head);
  const size_t start = lowered.find('>', lowered.find("<" + std::string(name)));
  const size_t end = lowered.find("</" + std::string(name), start);
  return end == npos ? "" : plain_text(head.substr(start + 1, end - start - 1));
}

std::string json_description(std::string_view head) {
  const std::vector<Json> values = knowledge::salvaged_values(head); // It may be cut short.
  return values.empty() ? "" : values.front()["description"].string();
}

std::string settings_description(std::string_view head) {
  const std::vector<std::string_view> all = text::lines(head);
  bool is_about_package = true;
  for (Lines lines = all; !lines.empty(); lines = lines.subspan(1)) {
    if (lines.front().starts_with('[')) {
      is_about_package = text::starts_with_any(
          lines.front(), "[package]|[project]|[tool.poetry]|[workspace.package]|[metadata]");
    } else if (std::string value = value_of(lines, "description");
               is_about_package && !value.empty()) {
      return value;
    }
  }
  return "";
}

} // namespace wolf::anatomy
