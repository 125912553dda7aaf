#include "engine/events/history.hpp"

#include "contracts/host_topics.hpp"
#include "formats/edit_marks.hpp"
#include "util/text/shown.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

namespace wolf {
namespace {

host::EventRecord::File file_entry(const OwnedEvent& event, const OwnedFile& file,
                                   int64_t output_tokens) {
  host::EventRecord::File entry{
      .path = file.path,
      .change = std::string(file.change == Change::none ? "" : name_of(file.change)),
      .previous_path = file.previous_path};
  if (file.change == Change::modify && file.edit != Edit::whole_file) {
    entry.marks = knowledge::marks_of_edit(file.added, file.removed);
  }
  if (!file.is_whole()) {
    entry.first_line = file.first_line;
    entry.last_line = file.last_line;
  }
  if (event.kind == EventKind::after_read || event.kind == EventKind::after_shell ||
      event.kind == EventKind::after_search) {
    // The files of one call share one output.
    entry.tokens = output_tokens / static_cast<int64_t>(event.files.size());
  } else if (event.kind == EventKind::after_write) {
    entry.tokens = text::estimate_tokens(file.added);
  }
  return entry;
}

int64_t tokens_shown(const OwnedEvent& event, const std::string* replacement) {
  const std::string& result = replacement != nullptr ? *replacement : event.output;
  return text::estimate_tokens(text::leading_part(result, event.result_bytes, event.result_lines)) +
         event.framing_tokens;
}

// Each hook reads its session's log, which must stay small.
Json without_blanks(const Json& value) {
  Json kept = value.is_array() ? Json::array() : value.is_object() ? Json::object() : value;
  for (const auto& [key, member] : value.members()) {
    if (member != false && !(member.is_string() && member.view().empty()) &&
        !(member.is_array() && member.empty())) {
      kept.set(key, without_blanks(member));
    }
  }
  for (size_t index = 0; value.is_array() && index < value.size(); ++index) {
    kept.push(without_blanks(value.at(index)));
  }
  return kept;
}

} // namespace

Json history_entry(const OwnedEvent& event, bool denied, const std::string* replacement,
                   std::string command) {
  host::EventRecord entry{
      .source = std::string(event.kind == EventKind::session_start ? name_of(event.source) : ""),
      .failed = event.failed,
      .denied = denied,
      .command = std::move(command)};
  const int64_t output_tokens = event.files.empty() ? 0 : tokens_shown(event, replacement);
  for (const OwnedFile& file : event.files) {
    entry.files.push_back(file_entry(event, file, output_tokens));
  }
  return without_blanks(to_wire(entry));
}

std::string logged_command(const OwnedEvent& event, const Redact& redact) {
  constexpr size_t most_characters = 400;
  // Far more is filtered than kept, since half a secret would not be recognised.
  constexpr size_t filtered_bytes = 4096;
  if (event.kind != EventKind::before_shell && event.kind != EventKind::after_shell) {
    return "";
  }
  const std::string_view kept = text::prefix_within(event.command, filtered_bytes);
  // A private block that closes beyond the cut still closes.
  const bool closes_later = kept.size() < event.command.size() &&
                            text::contains(text::lower(kept), "<private") &&
                            text::contains(text::lower(event.command), "</private");
  try {
    const std::string start = text::valid_utf8(kept) + (closes_later ? "</private>" : "");
    return text::shortened(text::trim(redact(start)), most_characters);
  } catch (const Error&) {
    return ""; // The filter's fault is reported, and the event is still recorded.
  }
}

bool empties_context(const OwnedEvent& event) {
  return event.kind == EventKind::compaction ||
         (event.kind == EventKind::session_start && event.source != Source::resume);
}

} // namespace wolf
