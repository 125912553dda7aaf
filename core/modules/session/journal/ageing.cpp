#include "modules/session/journal/ageing.hpp"

#include "contracts/host.hpp"
#include "formats/names.hpp"
#include "formats/salvage.hpp"
#include "modules/session/journal/memory_writer.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>

namespace wolf::journal {
namespace {

using knowledge::LineKind;

struct RawLine {
  std::string_view bytes; // With its line end.
  knowledge::Line shown;  // After the privacy filter, which blanks a heading that it hides.
};

// The preamble, or one level-2 heading with what stands under it.
struct Part {
  std::vector<RawLine> lines;
  std::string date; // Only a session has one.
  bool is_pinned = false;

  std::string bytes() const {
    std::string all;
    std::ranges::for_each(lines, [&](const RawLine& line) { all += line.bytes; });
    return all;
  }
};

std::string shape_of(std::string_view line) {
  std::string shape(line);
  std::ranges::replace_if(shape, text::is_digit, '0');
  return shape;
}

std::string date_in(std::string_view heading) {
  const size_t at = shape_of(heading).find("0000-00-00");
  return at == std::string::npos ? "" : std::string(heading.substr(at, 10));
}

std::vector<Part> parts_of(std::string_view bytes, std::string_view shown) {
  const std::vector<knowledge::Line> visible = knowledge::read_markdown(shown).lines;
  std::vector<Part> parts(1);
  for (size_t at = 0; !bytes.empty(); ++at) {
    const RawLine line{bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1),
                       at < visible.size() ? visible[at] : knowledge::Line{"", LineKind::blank}};
    bytes.remove_prefix(line.bytes.size());
    const auto [level, title] = knowledge::heading_of(line.shown.text);
    if (line.shown.kind == LineKind::heading && level == 2) {
      parts.emplace_back().date =
          text::starts_with_ignoring_case(title, "session") ? date_in(title) : "";
    }
    parts.back().lines.push_back(line);
    parts.back().is_pinned |= text::contains(text::lower(line.bytes), "<!-- pin -->");
  }
  return parts;
}

bool holds_only_our_rows(const Part& part) {
  return part.lines.size() > 1 &&
         shape_of(text::trim(part.lines[0].bytes)) == "## Session: 0000-00-00 00:00" &&
         part.lines[1].bytes.starts_with("<!-- openwolf:journal ") &&
         std::all_of(part.lines.begin() + 2, part.lines.end(), [](const RawLine& line) {
           return is_written_by_hook(text::trim(line.bytes));
         });
}

class Ageing {
public:
  Ageing(const Host& host, std::string_view bytes)
      : shown_(host.redact(text::normalised(bytes))), parts_(parts_of(bytes, shown_)),
        size_(bytes.size()), line_end_(text::line_end_of(bytes)) {}

  // The last two stay: the present session, and the one that its digest tells of.
  void move_older_than(const std::string& day) {
    for (size_t index = 1; index + 2 < parts_.size(); ++index) {
      if (!parts_[index].date.empty() && parts_[index].date < day) {
        move(parts_[index]);
      }
    }
  }

  // Sessions go first, then other headings, then the oldest rows of what is left.
  void shrink_to(size_t limit) {
    for (const bool sessions_only : {true, false}) {
      for (size_t index = 1; index + 1 < parts_.size() && size_ > limit; ++index) {
        if (!sessions_only || !parts_[index].date.empty()) {
          move(parts_[index]);
        }
      }
    }
    for (Part& part : parts_) {
      move_rows(part, limit);
    }
  }

  size_t size() const { return size_; }
  std::string memory() const {
    std::string all;
    std::ranges::for_each(parts_, [&](const Part& part) { all += part.bytes(); });
    return all;
  }
  // By the archive's name.
  const std::map<std::string, std::vector<std::string>>& moved() const { return moved_; }

private:
  void file(const Part& part, std::string bytes) {
    const std::string month = part.date.empty() ? "undated" : part.date.substr(0, 7);
    moved_[text::format("{}/{}.md", knowledge::memory_archive_folder, month)].push_back(
        std::move(bytes));
  }

  void move(Part& part) {
    const std::string bytes = part.bytes();
    if (bytes.empty() || part.is_pinned) {
      return;
    }
    if (!holds_only_our_rows(part)) {
      file(part, std::string(text::without_bom(bytes)));
    }
    size_ -= bytes.size();
    part.lines.clear();
  }

  // A line that the filter has touched may open or close a private block, so it stays.
  void move_rows(Part& part, size_t limit) {
    std::string rows;
    std::vector<RawLine> kept;
    for (size_t at = 0; at < part.lines.size(); ++at) {
      const RawLine& line = part.lines[at];
      const bool has_next = at + 1 < part.lines.size();
      const bool is_row = line.shown.kind == LineKind::text && line.bytes.starts_with('|') &&
                          has_next && part.lines[at + 1].shown.kind != LineKind::divider &&
                          text::trim_end(line.bytes) == text::trim_end(line.shown.text);
      if (size_ > limit && is_row && !part.is_pinned) {
        rows += is_written_by_hook(text::trim(line.bytes)) ? "" : line.bytes;
        size_ -= line.bytes.size();
      } else {
        kept.push_back(line);
      }
    }
    if (!rows.empty()) {
      file(part, (part.date.empty() ? "## Earlier rows" : "## Session: " + part.date) + line_end_ +
                     line_end_ + rows);
    }
    part.lines = std::move(kept);
  }

  std::string shown_;
  std::vector<Part> parts_;
  size_t size_;
  std::string line_end_;
  std::map<std::string, std::vector<std::string>> moved_;
};

// What the archive holds already is left out: it was written first, and then came a crash.
void append_to(const Host& host, const std::string& archive,
               const std::vector<std::string>& parts) {
  host.notes().edit(
      archive,
      [&](std::optional<std::string_view> current) {
        std::string bytes(current.value_or(""));
        const std::string line_end(text::line_end_of(current.value_or(parts.front())));
        for (const std::string& part : parts) {
          if (!text::contains(current.value_or(""), part)) {
            bytes.append(bytes.empty() || bytes.ends_with('\n') ? "" : line_end).append(part);
          }
        }
        return std::optional(bytes);
      },
      {.verbatim = true});
}

// Sessions may wait for ever. Those that hold only our rows go, as they would from memory.md.
void trim_waiting(const Host& host, size_t limit) {
  if (platform::file_info(host.notes().locate(knowledge::waiting_memory_file))
          .value_or(platform::FileInfo{})
          .size <= limit) {
    return;
  }
  const auto trim = [&](std::optional<std::string_view> current) {
    const std::string_view bytes = current.value_or("");
    const std::string shown = host.redact(text::normalised(bytes));
    const std::vector<Part> parts = parts_of(bytes, shown);
    size_t size = bytes.size();
    std::string kept;
    for (const Part& part : parts) {
      if (size > limit / 4 * 3 && &part != &parts.back() && holds_only_our_rows(part)) {
        size -= part.bytes().size();
      } else {
        kept += part.bytes();
      }
    }
    return std::optional(kept);
  };
  host.notes().edit(knowledge::waiting_memory_file, trim, {.verbatim = true});
}

} // namespace

retention::Trim::Reply trim_memory(const Host& host, const retention::Trim::Request& request) {
  const auto limit = static_cast<size_t>(request.limits.memory_max_bytes);
  const int64_t days = std::min<int64_t>(request.limits.memory_consolidate_after_days, 36'500);
  const std::string first_day =
      platform::local_time(platform::now_ms() - days * 86'400'000, "%Y-%m-%d");
  if (!request.dry_run) {
    trim_waiting(host, limit);
  }
  const std::string present =
      platform::read_text(host.notes().locate(knowledge::memory_file)).value_or("");
  // Spares the lock and the filter in the usual case.
  const auto is_old = [&](std::string_view line) {
    return line.starts_with("## ") && !date_in(line).empty() && date_in(line) < first_day;
  };
  const bool by_age = request.by_age && std::ranges::any_of(text::lines(present), is_old);
  retention::Trim::Reply result;
  if ((present.size() <= limit && !by_age) || !may_write(host, knowledge::memory_file)) {
    return result;
  }
  const auto age = [&](std::optional<std::string_view> current) -> std::optional<std::string> {
    const std::string_view bytes = current.value_or("");
    // Moving a session could part a conflict's markers, and then nothing could resolve it.
    if (knowledge::conflict_in(bytes)) {
      return std::nullopt;
    }
    Ageing ageing(host, bytes);
    ageing.move_older_than(by_age ? first_day : "");
    if (ageing.size() > limit) {
      // Well below the limit, so that the next sessions need not rewrite the file again.
      ageing.shrink_to(limit / 4 * 3);
    }
    const auto is_barred = [&](const auto& moved) { return !may_write(host, moved.first); };
    if (ageing.size() == bytes.size() || std::ranges::any_of(ageing.moved(), is_barred)) {
      return std::nullopt;
    }
    for (const auto& [archive, parts] : ageing.moved()) {
      if (!request.dry_run) {
        append_to(host, archive, parts);
      }
      result.archived.push_back({.note = std::string(knowledge::memory_file), .archive = archive});
    }
    result.actions = {
        text::format("shorten memory.md from {} to {}{}", text::byte_size(bytes.size()),
                     text::byte_size(ageing.size()),
                     ageing.moved().empty() ? "" : ", moving its old parts to archive/memory/")};
    return request.dry_run ? std::nullopt : std::optional(ageing.memory());
  };
  host.notes().edit(knowledge::memory_file, age, {.verbatim = true});
  return result;
}

} // namespace wolf::journal
