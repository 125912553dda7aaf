#include "modules/session/journal/memory_writer.hpp"

#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::journal {
namespace {

using text::npos;

constexpr std::string_view scaffold =
    "<!-- session summary: when the work is done, replace this comment with one line: "
    "**Did:** … · **Learned:** … · **Next:** … · **Files:** … -->\n";
constexpr std::string_view table_head = "| Time | Action | File(s) | Outcome | ~Tokens |\n"
                                        "|------|--------|---------|---------|--------|\n";
constexpr std::array<std::string_view, 4> verbs = {"Created", "Edited", "Deleted", "Renamed"};

// A name must not end its cell or its row, nor open a comment or a private block.
std::string escaped(std::string_view path) {
  std::string cell = text::replace_all(text::replace_all(path, "|", "\\|"), "<", "&lt;");
  std::ranges::replace_if(cell, text::is_space, ' ');
  return cell;
}

// The path goes with the verb, because that is where readers of this format look for it.
std::string row_of(const FileChange& change) {
  return text::format("| {} | {} {}{} | | {} | ~{} |\n", platform::local_time(change.time, "%H:%M"),
                      verbs.at(static_cast<size_t>(change.action)),
                      change.previous_path.empty() ? "" : escaped(change.previous_path) + " → ",
                      escaped(change.path), text::counted(change.writes, "write"), change.tokens);
}

struct Slot {
  size_t offset = 0;
  bool in_table = false;
};

// The end of the section's first table, else the end of the section.
Slot slot_in_section(std::string_view memory, size_t from) {
  Slot slot{from};
  while (slot.offset < memory.size()) {
    const std::string_view rest = memory.substr(slot.offset);
    const bool is_row = rest.starts_with('|');
    if (slot.in_table ? !is_row : rest.starts_with("## ")) {
      break;
    }
    slot.in_table = is_row;
    slot.offset += std::min(rest.find('\n'), rest.size() - 1) + 1;
  }
  return slot;
}

std::string inserted(std::string_view memory, Slot slot, std::string lines) {
  const std::string_view before = text::without_bom(memory.substr(0, slot.offset));
  const bool after_gap = before.empty() || before.ends_with("\n\n") || before.ends_with("\n\r\n");
  if (!slot.in_table) {
    lines = (after_gap ? "" : "\n") + lines + (slot.offset < memory.size() ? "\n" : "");
  }
  if (!before.empty() && !before.ends_with('\n')) {
    lines.insert(0, "\n");
  }
  return std::string(memory).insert(slot.offset,
                                    text::replace_all(lines, "\n", text::line_end_of(memory)));
}

} // namespace

bool is_written_by_hook(std::string_view line) {
  if (line.empty() || line == text::trim(scaffold) ||
      std::ranges::count(text::lines(table_head), line) > 0) {
    return true;
  }
  std::string shape(line);
  std::erase_if(shape, [](char c) { return text::is_digit(c) || c == ','; });
  return std::ranges::any_of(verbs,
                             [&](std::string_view verb) {
                               return shape.starts_with(text::format("| : | {} ", verb));
                             }) &&
         (shape.ends_with(" | |  write | ~ |") || shape.ends_with(" | |  writes | ~ |"));
}

std::string bookmark_prefix(std::string_view session) {
  return text::format("<!-- openwolf:journal {} ", session);
}

std::string_view bookmarked_event(std::string_view memory, std::string_view session) {
  const std::string prefix = bookmark_prefix(session);
  const size_t at = text::find(memory, prefix);
  const std::string_view rest = at == npos ? "" : memory.substr(at + prefix.size());
  return rest.substr(0, rest.find_first_of(" \r\n"));
}

std::string with_sessions(std::string_view memory, size_t hidden_from, std::string sessions) {
  return inserted(memory, {hidden_from}, std::move(sessions));
}

std::string with_row(std::string_view memory, size_t hidden_from, const AddRow::Request& row) {
  const std::vector<std::string_view> lines = text::lines(memory.substr(0, hidden_from));
  const bool in_table = !lines.empty() && lines.back().starts_with('|');
  return inserted(memory, {hidden_from, in_table},
                  text::format("{}| {} | {} | {} | {} | ~{} |\n", in_table ? "" : table_head,
                               platform::local_time(platform::now_ms(), "%H:%M"),
                               escaped(row.action), escaped(row.files), escaped(row.outcome),
                               row.tokens));
}

std::string with_rows(std::string_view memory, size_t hidden_from, const Bookmark& bookmark,
                      std::span<const FileChange> changes) {
  std::string rows;
  for (const FileChange& change : changes) {
    rows += row_of(change);
  }
  const std::string prefix = bookmark_prefix(bookmark.session);
  const size_t comment = text::find(memory, prefix);
  if (comment == npos) {
    return inserted(memory, {hidden_from},
                    text::format("## Session: {}\n{}{} -->\n\n{}\n{}{}",
                                 platform::local_time(changes.front().time, "%Y-%m-%d %H:%M"),
                                 prefix, bookmark.event, scaffold, table_head, rows));
  }
  // A session that the user has put inside the private block stays there.
  const Slot slot =
      slot_in_section(comment < hidden_from ? memory.substr(0, hidden_from) : memory, comment);
  return inserted(memory, slot, slot.in_table ? rows : std::string(table_head) + rows)
      .replace(comment + prefix.size(), bookmarked_event(memory, bookmark.session).size(),
               bookmark.event);
}

} // namespace wolf::journal
