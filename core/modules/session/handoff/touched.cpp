#include "modules/session/handoff/touched.hpp"

#include "contracts/symbols.hpp"
#include "formats/edit_marks.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/event.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace wolf::handoff {
namespace {

using Symbol = symbols::Outline::Symbol;
using LineRange = std::pair<int64_t, int64_t>;

constexpr size_t most_touched = 25;
constexpr size_t fewest_changed = 10;
constexpr size_t most_symbols = 3;
constexpr uint64_t largest_source = 1U << 20U;
// Changed files are parsed within the hook. Past this, they are listed without their symbols.
constexpr int64_t parsing_ns = 600'000'000;

struct Touch {
  std::string path;
  size_t order = 0;
  bool is_changed = false;
  bool is_deleted = false;
  bool is_written_whole = false;
  std::vector<std::string> marks{}; // The latest first, like the ranges.
  std::vector<LineRange> ranges{};
};

void add_call(const Call& call, size_t& order, std::map<std::string, Touch>& touches) {
  const auto touch_of = [&](const std::string& path) -> Touch& {
    return touches.try_emplace(path, Touch{path}).first->second;
  };
  for (const host::EventRecord::File& file : call.data.files) {
    Touch& touch = touch_of(file.path);
    if (!call.data.denied) {
      touch.marks.insert(touch.marks.begin(), file.marks.begin(), file.marks.end());
    }
    // What a subagent read was never in this context.
    if (call.key.starts_with("after_") && call.key != name_of(EventKind::after_search) &&
        file.change.empty() && call.actor.empty() && !call.data.failed) {
      touch.order = ++order;
      if (file.last_line.value_or(0) > 0) {
        touch.ranges.emplace(touch.ranges.begin(), file.first_line.value_or(1), *file.last_line);
      }
    }
  }
  for (const host::EventRecord::File& file : changes_in(call)) {
    touches.erase(file.previous_path);
    Touch& touch = touch_of(file.path);
    touch.order = ++order;
    touch.is_changed = true;
    touch.is_deleted = file.change == name_of(Change::remove);
    touch.is_written_whole |= file.change == name_of(Change::create);
  }
}

std::vector<Touch> latest_first(const History& history) {
  std::map<std::string, Touch> by_path;
  size_t order = 0;
  for (const Turn& turn : history) {
    for (const Call& call : turn.calls) {
      add_call(call, order, by_path);
    }
  }
  std::vector<Touch> touches;
  for (auto& [path, touch] : by_path) {
    if (touch.order > 0 && !path.starts_with(".wolf/")) {
      touches.push_back(std::move(touch));
    }
  }
  std::ranges::sort(touches, std::greater(), &Touch::order);
  return touches;
}

// Of a changed file what was edited, and of any other what was read in part.
std::vector<LineRange> ranges_of(const Host& host, const Touch& touch) {
  std::vector<LineRange> ranges = touch.is_changed ? std::vector<LineRange>() : touch.ranges;
  if (touch.is_changed && !touch.marks.empty()) {
    const std::string content =
        platform::read_text(platform::join_path(host.project_root(), touch.path), largest_source)
            .value_or("");
    for (const int64_t line : knowledge::marked_lines(content, touch.marks)) {
      ranges.emplace_back(line, line);
    }
  }
  if (touch.is_written_whole) {
    ranges.emplace_back(1, INT32_MAX);
  }
  return ranges;
}

// A line is named by the innermost definition around it, and a stretch by the outermost within it.
std::vector<const Symbol*> symbols_at(const std::vector<Symbol>& outline, LineRange range) {
  std::vector<const Symbol*> within;
  const Symbol* around = nullptr;
  for (const Symbol& symbol : outline) {
    if (symbol.startLine <= range.first && range.second <= symbol.endLine) {
      around = around == nullptr || symbol.startLine >= around->startLine ? &symbol : around;
    } else if (range.first <= symbol.startLine && symbol.startLine <= range.second &&
               (within.empty() || symbol.startLine > within.back()->endLine)) {
      within.push_back(&symbol);
    }
  }
  // The longest say most about the stretch.
  std::ranges::stable_sort(within, std::greater(), &Symbol::tokens);
  return within.empty() && around != nullptr ? std::vector{around} : within;
}

std::vector<std::string> symbols_touched(const Host& host, const Touch& touch) {
  std::vector<std::string> names;
  try {
    const std::vector<LineRange> ranges = ranges_of(host, touch);
    if (ranges.empty()) {
      return names;
    }
    std::vector<Symbol> outline = call<symbols::Outline>(host, {.path = touch.path}).symbols;
    std::erase_if(outline, [](const Symbol& symbol) { return symbol.kind == "section"; });
    for (const LineRange& range : ranges) {
      for (const Symbol* symbol : symbols_at(outline, range)) {
        const std::string owner = symbol->container.substr(symbol->container.rfind('.') + 1);
        const std::string name =
            text::shortened((owner.empty() ? "" : owner + ".") + symbol->symbol, 50);
        if (names.size() < most_symbols && std::ranges::count(names, name) == 0) {
          names.push_back(name);
        }
      }
    }
  } catch (const Error&) {
    // The symbols module is off, or the file is too large or gone. Its path still helps.
  }
  return names;
}

} // namespace

bool is_gone(const Host& host, const std::string& path) {
  return !platform::link_info(platform::join_path(host.project_root(), path));
}

TouchedFiles touched_files(const Host& host, const History& history) {
  const int64_t deadline = platform::monotonic_ns() + parsing_ns;
  const auto line_of = [&](const Touch& touch) {
    const bool is_deleted = touch.is_deleted && is_gone(host, touch.path);
    const std::string names = !touch.is_deleted && platform::monotonic_ns() < deadline
                                  ? text::join(symbols_touched(host, touch), ", ")
                                  : "";
    return text::shortened(text::one_line(touch.path), 200) + (is_deleted ? " (deleted)"
                                                               : names.empty()
                                                                   ? ""
                                                                   : " (" + names + ")");
  };
  const std::vector<Touch> touches = latest_first(history);
  TouchedFiles files;
  for (size_t at = 0; at < touches.size(); ++at) {
    if (touches[at].is_changed && (at < most_touched || files.changed.size() < fewest_changed)) {
      files.changed.push_back(line_of(touches[at]));
    }
  }
  for (size_t at = 0; at < std::min(touches.size(), most_touched); ++at) {
    if (!touches[at].is_changed) {
      files.read.push_back(line_of(touches[at]));
    }
  }
  return files;
}

} // namespace wolf::handoff
