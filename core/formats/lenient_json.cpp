#include "formats/salvage.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf16.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::knowledge {
namespace {

using text::npos;
constexpr int deepest = 24;

Json parsed_or(const std::string& json, std::string_view plain) {
  try {
    return Json::parse(json);
  } catch (const Error&) {
    return plain;
  }
}

class LenientReader {
public:
  explicit LenientReader(std::string_view text) : rest_(text) {}

  std::vector<Json> values() {
    std::vector<Json> all;
    while (skip(",:]}")) {
      all.push_back(value(0));
    }
    return all;
  }

private:
  // Moves past white space, comments and these marks. False at the end.
  bool skip(std::string_view marks) {
    while (!rest_.empty()) {
      if (rest_.starts_with("//") || rest_.starts_with("/*")) {
        const std::string_view end = rest_[1] == '/' ? "\n" : "*/";
        rest_.remove_prefix(std::min(rest_.find(end), rest_.size() - end.size()) + end.size());
      } else if (text::is_space(rest_.front()) || rest_.front() == '\0' ||
                 marks.find(rest_.front()) != npos) {
        rest_.remove_prefix(1);
      } else {
        return true;
      }
    }
    return false;
  }

  bool take(char mark) {
    const bool found = rest_.starts_with(mark);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  Json value(int depth) {
    if (depth >= deepest && !skip("[]{},:")) {
      return {};
    }
    return take('[') ? array(depth) : take('{') ? object(depth) : take('"') ? string() : word();
  }

  Json array(int depth) {
    Json items = Json::array();
    while (skip(",:}") && !take(']')) {
      // A key here means that the brace of its record is missing.
      items.push(is_at_key() ? object(depth + 1) : value(depth + 1));
    }
    return items;
  }

  // A brace where a key belongs, or a key that comes again, starts the next record.
  Json object(int depth) {
    Json members = Json::object();
    while (skip(",:") && !take('}') && !text::contains("{]", rest_.substr(0, 1))) {
      const std::string_view before = rest_;
      const Json name = value(depth + 1);
      const std::string key = name.is_string() ? name.string() : name.dump();
      if (members.has(key)) {
        rest_ = before;
        break;
      }
      const bool has_value =
          skip("") && take(':') && skip("") && !text::contains(",:]}", rest_.substr(0, 1));
      members.set(key, has_value ? value(depth + 1) : Json());
    }
    return members;
  }

  bool is_at_key() const {
    const size_t end = rest_.starts_with('"') ? rest_.substr(0, 64).find('"', 1) : npos;
    return end != npos && text::trim_start(rest_.substr(end + 1)).starts_with(':');
  }

  // A quote inside a sentence is followed by more of it, not by what JSON puts after a string.
  bool is_at_end_of_string() const {
    const std::string_view next = text::trim_start(rest_);
    const auto starts_token = [](std::string_view after) {
      after = text::trim_start(after);
      return after.empty() || !text::is_letter(after.front()) || after.starts_with("true") ||
             after.starts_with("false") || after.starts_with("null");
    };
    return next.empty() || text::contains("]}", next.substr(0, 1)) ||
           (text::contains(",:", next.substr(0, 1)) && starts_token(next.substr(1))) ||
           text::contains(rest_.substr(0, rest_.size() - next.size()), "\n") ||
           (next.size() < rest_.size() && LenientReader(next).is_at_key());
  }

  Json string() {
    const std::string_view start = rest_;
    std::string json = "\"";
    while (!rest_.empty()) {
      const char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == '"' && is_at_end_of_string()) {
        break;
      }
      if (c == '\\' && !rest_.empty() && text::contains("\"\\/bfnrtu", rest_.substr(0, 1))) {
        json.append({c, rest_.front()});
        rest_.remove_prefix(1);
      } else if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ') {
        json += text::format("\\u{:04x}", static_cast<int>(c));
      } else {
        json += c;
      }
    }
    const std::string_view raw = start.substr(0, start.size() - rest_.size());
    return parsed_or(json + '"', raw.substr(0, raw.size() - (raw.ends_with('"') ? 1 : 0)));
  }

  Json word() {
    const std::string_view raw = rest_.substr(0, rest_.find_first_of(",:[]{}\"\n", 1));
    rest_.remove_prefix(raw.size());
    return parsed_or(std::string(raw), text::trim(raw));
  }

  std::string_view rest_;
};

} // namespace

std::vector<Json> salvaged_values(std::string_view text) {
  if (text::is_utf16(text)) {
    return {};
  }
  const std::string valid = text::valid_utf8(text::without_bom(text));
  try {
    return {Json::parse(valid)};
  } catch (const Error&) {
    return LenientReader(valid).values();
  }
}

} // namespace wolf::knowledge
