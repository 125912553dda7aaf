#include "modules/privacy/note_access.hpp"

#include "modules/privacy/blocks.hpp"
#include "modules/privacy/redact.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/plain_writes.hpp"
#include "util/text/shown.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

std::string_view line_range(std::string_view text, uint32_t first, uint32_t last) {
  text = text::leading_part(text, 0, last);
  return first > 1 ? text.substr(text::leading_part(text, 0, first - 1).size()) : text;
}

std::vector<std::string> sorted_blocks(std::string_view note) {
  std::vector<std::string> blocks;
  for (const Span& block : private_blocks(note)) {
    blocks.push_back(text::one_line(block.of(note)));
  }
  std::ranges::sort(blocks);
  return blocks;
}

// The model has a line with *** from a digest or a search, where secrets are masked.
bool writes_mask(std::string_view removed, std::string_view added) {
  if (!text::contains(added, "***")) {
    return false;
  }
  return std::ranges::any_of(text::lines(removed), [&](std::string_view line) {
    const std::string masked = redact_as(text::trim(line), TextKind::output);
    const size_t mask = masked.find("***");
    if (masked == text::trim(line) || mask == masked.npos ||
        text::contains(added, text::trim(line))) {
      return false;
    }
    // The model may have reworded the rest of the line.
    constexpr size_t lead = 6;
    const std::string around = masked.substr(mask - std::min(mask, lead), std::min(mask, lead) + 3);
    return text::contains(added, around) && !text::contains(removed, around);
  });
}

// By a replacement of every match, or one whose only match the model cannot see.
bool changes_hidden_line(std::string_view note, const File& edit) {
  const std::string shown = redact_as(note, TextKind::editable_note);
  return std::ranges::any_of(text::lines(edit.removed), [&](std::string_view line) {
    return private_blocks(line).empty() && text::contains(note, line) &&
           !text::contains(shown, line) && !text::contains(edit.added, line) &&
           !text::contains(text::lower(line), "</private>");
  });
}

} // namespace

bool is_note(std::string_view path) {
  if (!path.starts_with(".wolf/")) {
    return false;
  }
  const std::string name = text::lower(platform::file_name_of(path)) + ".";
  return text::contains(name, ".md.") || text::contains(name, ".json.");
}

std::string text_of_note(const std::string& path) { return platform::read_text(path).value_or(""); }

std::optional<std::string> filtered_lines(std::string_view note, uint32_t first, uint32_t last) {
  const std::string filtered = redact_as(note, TextKind::editable_note);
  const std::string_view lines = line_range(filtered, first, last);
  return lines == line_range(note, first, last) ? std::nullopt : std::optional(std::string(lines));
}

bool drops_private_block(std::string_view before, std::string_view after) {
  const std::vector<std::string> kept = sorted_blocks(after);
  return std::ranges::any_of(sorted_blocks(before), [&](const std::string& block) {
    // One that was never closed may have grown.
    const auto found = std::ranges::lower_bound(kept, block);
    return found == kept.end() || !found->starts_with(block);
  });
}

std::string objection_to_write(std::string_view note, const File& write) {
  const bool is_whole = write.edit == Edit::whole_file || write.change == Change::create;
  if (writes_mask(is_whole ? note : write.removed, write.added)) {
    return "holds a secret where you write ***, which is only how it was shown to you. Read the "
           "file, and keep that text as it is.";
  }
  if (private_blocks(note).empty()) {
    return "";
  }
  if (is_whole) {
    return drops_private_block(note, write.added)
               ? "holds private text that is hidden from you, and writing or deleting the whole "
                 "file would lose it. Edit the lines that you want to change instead."
               : "";
  }
  // The host leaves a fragment as it is if the note does not have it. Some agents then replace
  // whatever is most like it, or show the note to a model that mends the edit.
  if (write.edit != Edit::lines || drops_private_block(write.removed, write.added) ||
      changes_hidden_line(note, write)) {
    return "holds private text that is hidden from you, and this edit would touch it or does not "
           "match the file. Replace a few words within one line at a time, exactly as you read "
           "them; a blank may stand for hidden text.";
  }
  return "";
}

std::string note_overwritten_by(std::string_view script, std::string_view folder) {
  for (const shell::Command& command : shell::parse(script)) {
    const std::span<const std::string> words = shell::program_words(command);
    if (words.size() < 3 || (words[0] != "cp" && words[0] != "mv")) {
      continue;
    }
    const std::string target = platform::join_path(folder, words.back());
    if (!text::contains(target, "/.wolf/") || !platform::is_file(target)) {
      continue;
    }
    const std::string& source = words[words.size() - 2];
    const std::vector<shell::PlainWrite> writes = shell::plain_writes(script);
    const auto written = std::ranges::find(writes, source, &shell::PlainWrite::path);
    const std::string path = platform::join_path(folder, source);
    // What a program of this script is yet to write, such as sed, comes from the note itself.
    if (written != writes.end()
            ? drops_private_block(text_of_note(target), written->text)
            : platform::is_file(path) &&
                  drops_private_block(text_of_note(target), text_of_note(path))) {
      return words.back();
    }
  }
  return "";
}

} // namespace wolf::privacy
