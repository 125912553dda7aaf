#include "adapters/common/agent/private_text.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/shell/quoted.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::agent {
namespace {

std::string note_printed_by(const Host& host, const std::string& command, std::string_view folder) {
  const auto reached = ask_privacy<privacy::Reaches>(host, {command, std::string(folder)});
  return reached ? reached->note : "";
}

// Notes are Markdown and JSON in .wolf/. In doubt, a glob matches them.
bool leaves_notes_out(std::string_view glob, bool starts_in_project) {
  const std::string lower = text::lower(glob);
  const std::string_view start = glob.substr(0, glob.find('/'));
  const std::string ending = platform::extension_of(lower);
  const bool is_list =
      text::contains(glob.substr(0, glob.find('{')), ",") ||
      (text::contains(glob, "}") && text::contains(glob.substr(glob.find('}')), ","));
  const bool names_folder = starts_in_project && start.size() < glob.size() && !start.empty() &&
                            start.find_first_of(".*?{[!") == text::npos;
  const bool names_kind = !ending.empty() && ending.find_first_of("*?[") == text::npos &&
                          !text::contains_any(lower, "md|json|!|*,");
  return !is_list && !text::contains_any(lower, ".wolf|..| ") && (names_folder || names_kind);
}

} // namespace

bool filter_saved_output(const Host& host, const std::string& path, const OwnedEvent& event) {
  if (path.empty() || (event.kind != EventKind::after_search &&
                       note_printed_by(host, event.command, event.cwd).empty())) {
    return false;
  }
  try {
    const std::string saved = platform::read_file(path).value_or("");
    const auto filtered =
        ask_privacy<privacy::FilterResult>(host, {saved, event.command, event.cwd});
    if (filtered) {
      platform::write_file(path, *filtered, platform::Durability::cached);
    }
    return filtered.has_value();
  } catch (const Error& error) {
    // The result itself is still to be filtered.
    host.tell_user(std::string("A long output may hold private text: ") + error.what());
    return true;
  }
}

std::string private_note_at(const Host& host, std::string_view path, std::string_view folder) {
  const std::string real = platform::real_path(platform::join_path(folder, path));
  // An ordinary read loads no module for this.
  return text::contains_any(real, "/.wolf/|/.git/") || text::contains(path, ".wolf/")
             ? note_printed_by(host, "cat " + shell::quoted(real), folder)
             : "";
}

std::string objection_to(const Host& host, const OwnedEvent& event, std::string_view glob) {
  std::string note;
  std::string advice;
  if (event.kind == EventKind::before_shell) {
    note = note_printed_by(host, event.command, event.cwd);
    advice = "End the part that reads with `2>&1 | openwolf filter`.";
  } else if (event.kind == EventKind::before_read) {
    note = private_note_at(host, event.files.front().path, event.cwd);
    advice = text::format("Run `openwolf filter {}` to read the rest of it.", shell::quoted(note));
  } else if (event.kind == EventKind::before_search) {
    const std::string place =
        platform::real_path(platform::join_path(event.cwd, event.files.front().path));
    // A file that is named is searched whatever the glob says.
    if (platform::is_folder(place) && !text::contains(place, "/.wolf") &&
        leaves_notes_out(glob, platform::relative_to(host.project_root(), place).has_value())) {
      return "";
    }
    note = note_printed_by(host, "grep -r x " + shell::quoted(place), event.cwd);
    advice = "Search a subfolder or one kind of file, or run `grep -rn TEXT . | openwolf filter`.";
  }
  return note.empty() ? ""
                      : text::format("[openwolf] This may show {}, which holds private text. {}",
                                     note, advice);
}

} // namespace wolf::agent
