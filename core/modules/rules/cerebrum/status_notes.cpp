#include "modules/rules/cerebrum/status_notes.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <utility>

namespace wolf::cerebrum {
namespace {

using knowledge::Heading;
using knowledge::Line;
using knowledge::LineKind;

// Older tools know a stub by a placeholder together with the words "nothing yet".
constexpr std::string_view our_placeholder = "_<nothing yet: say what comes next>_";

bool has_placeholder(std::string_view text) {
  const size_t open = text::find(text, "_<");
  return open != text.npos && text::find(text, ">_", open) != text.npos;
}

// Ours counts as filled once any section is, whether or not its placeholder is left.
bool is_foreign_stub(std::string_view markdown) {
  const std::string rest = text::replace_all(markdown, our_placeholder, "");
  return text::contains(rest, "{{PROJECT_NAME}}") ||
         (has_placeholder(rest) && text::contains(rest, "nothing yet"));
}

enum class Urgency : uint8_t { next, obstacle, other, done };

Urgency urgency_of(std::string_view title) {
  const std::string words = text::lower(title);
  const auto mentions = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](auto part) { return text::contains(words, part); });
  };
  if (mentions({"next", "todo", "to do", "current", "in progress", "goal", "nächste", "🚀"})) {
    return Urgency::next;
  }
  if (mentions({"pending", "gotcha", "block", "open", "offen", "⚠"})) {
    return Urgency::obstacle;
  }
  return mentions({"done", "complete", "finished", "history", "erledigt", "✅"}) ? Urgency::done
                                                                                 : Urgency::other;
}

// The line as the digest shows it; empty if it says nothing.
std::string content_of(const Line& line) {
  if (line.kind == LineKind::code) {
    const std::string_view code = text::trim(line.text);
    return std::string(code.starts_with("# ") ? "" : code);
  }
  if (line.kind != LineKind::text) {
    return {};
  }
  const std::string visible = knowledge::without_comments(line.text);
  const std::string_view words = text::trim(knowledge::after_bullet(visible).value_or(visible));
  return words.empty() || has_placeholder(words) ? "" : std::string(text::trim_end(visible));
}

struct Part {
  Urgency urgency = Urgency::other;
  std::vector<std::string> lines;
};

class Outline {
public:
  void add(const Line& line) {
    if (line.kind == LineKind::heading) {
      open(knowledge::heading_of(line.text));
    } else if (std::string content = content_of(line);
               !content.empty() && !(in_preamble_ && content.starts_with('>'))) {
      for (const Heading& heading : std::exchange(waiting_, {})) {
        parts_.back().lines.push_back(std::string(heading.title) + ":");
      }
      parts_.back().lines.push_back(std::move(content));
    }
  }

  std::vector<std::string> by_urgency() {
    std::ranges::stable_sort(parts_, {}, &Part::urgency);
    std::vector<std::string> lines;
    for (const Part& part : parts_) {
      lines.insert(lines.end(), part.lines.begin(), part.lines.end());
    }
    return lines;
  }

private:
  void open(Heading heading) {
    if (!std::exchange(has_heading_, true) && heading.level == 1) {
      return; // The title.
    }
    if (heading.level <= 2 || in_preamble_) {
      parts_.push_back({urgency_of(heading.title), {}});
    }
    in_preamble_ = false;
    std::erase_if(waiting_, [&](const Heading& each) { return each.level >= heading.level; });
    waiting_.push_back(heading);
  }

  std::vector<Part> parts_{1};
  std::vector<Heading> waiting_; // Headings are shown only above some content.
  bool has_heading_ = false;
  bool in_preamble_ = true;
};

} // namespace

std::string empty_status(std::string_view project) {
  return text::format(R"(# STATUS — {}

> Where the work stands. Each session starts from this page, so update it before you stop.
> Last updated: —

---

## ✅ Done

---

## 🚀 Next phase

**Goal:** {}

---

## 📁 Active architecture

---

## ⚠️ Pending / gotchas

---

## 🔧 Useful commands
)",
                      project, our_placeholder);
}

std::vector<std::string> status_lines(std::string_view markdown) {
  if (is_foreign_stub(markdown)) {
    return {};
  }
  Outline outline;
  for (const Line& line : knowledge::read_markdown(markdown).lines) {
    outline.add(line);
  }
  return outline.by_urgency();
}

} // namespace wolf::cerebrum
