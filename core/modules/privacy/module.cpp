#include "contracts/privacy.hpp"
#include "modules/privacy/blocks.hpp"
#include "modules/privacy/note_access.hpp"
#include "modules/privacy/past_blocks.hpp"
#include "modules/privacy/reach.hpp"
#include "modules/privacy/redact.hpp"
#include "modules/privacy/results.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/shell/plain_read.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>
#include <set>

namespace wolf::privacy {
namespace {

bool runs_git(std::string_view command) { return text::contains(command, "git "); }

class Privacy final : public Module, public Filter {
public:
  explicit Privacy(Host host) : host_(host) {}

  std::string redact(std::string_view text) override { return privacy::redact(text); }

  std::string redact_as(std::string_view text, TextKind kind) override {
    return privacy::redact_as(text, kind);
  }

  void on_event(const Event& event, Reply& reply) override {
    if (event.kind == EventKind::session_start || event.kind == EventKind::turn_end) {
      look_over_notes(); // Nobody waits for these, and the next prompt finds it done.
      return;
    }
    if (event.kind == EventKind::prompt) {
      look_over_notes();
    }
    if (event.kind == EventKind::before_write || event.kind == EventKind::prompt) {
      for (const File& file : event.files) {
        if (const std::string reason = is_note(file.path) ? objection(event, file) : "";
            !reason.empty()) {
          reply.deny(text::format("{} {}", file.path, reason));
        }
      }
    } else if (event.kind == EventKind::before_shell) {
      if (const std::string note = note_overwritten_by(event.command, event.cwd); !note.empty()) {
        reply.deny(note + " holds private text that is hidden from you, and replacing the file "
                          "would lose it. Edit the lines that you want to change instead.");
      }
    } else if (event.can.replace) {
      if (const auto filtered =
              event.kind == EventKind::after_read ? filter_read(event) : filter_call(event)) {
        // The model may write it back, so a secret in it stays as the user wrote it.
        reply.set_text_kind(TextKind::filtered);
        reply.replace(*filtered);
      }
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Holds>(name, arguments)) {
      return answer<Holds>(
          is_note(platform::join_path(".wolf", platform::file_name_of(request->path))) &&
          !private_blocks(text_of_note(request->path)).empty());
    }
    if (const auto request = asked<Reaches>(name, arguments)) {
      return answer<Reaches>(reached_note(reach_of(request->command, request->folder)));
    }
    if (const auto request = asked<FilterResult>(name, arguments)) {
      const auto& [result, command, folder] = *request;
      add_notes_near(reach_of(command, folder).places);
      return answer<FilterResult>(filter(
          {result, folder, command.empty() || may_print(command, folder)}, runs_git(command)));
    }
    add_notes_near(arguments["notes"].strings());
    return print(arguments["file"].string());
  }

private:
  std::string notes_folder() const { return platform::real_path(host_.notes().locate()); }

  PastBlocks past_blocks() const {
    return {notes_folder(), host_.notes().locate("state/private") + "/once-private"};
  }

  void look_over_notes() const {
    const std::string folder = notes_folder();
    std::string stamps;
    for (const std::string& path : notes_in(folder)) {
      stamps += path + platform::file_stamp(path);
    }
    const LookedOver state{text::content_hash(stamps)};
    if (const auto last = find_last<LookedOver>(host_.session()); last && last->data == state) {
      return;
    }
    const std::vector<PrivateNote> notes = private_notes_in(folder);
    past_blocks().remember(notes);
    for (const PrivateNote& note : notes) {
      // Only a block that is never closed takes in what is added after it.
      const Span last = private_blocks(note.text + "\n").back();
      if (last.end > note.text.size()) {
        host_.tell_user(text::format(
            ".wolf/{}:{} opens a private block that never closes, so all after it is hidden. Close "
            "it, or put the tag in backticks if you only mention it.",
            platform::relative_to(folder, note.path).value_or(note.path),
            std::ranges::count(note.text.substr(0, last.begin), '\n') + 1));
      }
    }
    try {
      append(host_.session(), "", state, TextKind::filtered);
    } catch (const Error&) {
      // A full disk must not cost the prompt its guard.
    }
  }

  // Call it before the notes are used, for a command that may print what git holds.
  void add_past_blocks() {
    private_notes();
    if (std::optional<PrivateNote> past = past_blocks().read()) {
      private_notes_->push_back(std::move(*past));
    }
  }

  const std::vector<PrivateNote>& private_notes() {
    if (!private_notes_) {
      private_notes_ = private_notes_in(notes_folder());
      past_blocks().remember(*private_notes_);
      for (const std::string& folder : other_folders_) {
        std::ranges::move(private_notes_in(folder), std::back_inserter(*private_notes_));
      }
      // `grep -r` enters .git, where backups may hide what no note holds any more.
      const std::string kept = host_.notes().locate("state/private");
      for (const char* copies : {"/backups", "/notes", "/set-aside", "/trees"}) {
        std::ranges::move(private_notes_in(kept + copies), std::back_inserter(*private_notes_));
      }
    }
    return *private_notes_;
  }

  // Events go to each project's own guards, but a service is asked in the session's project alone.
  void add_notes_near(const std::vector<std::string>& places) {
    for (const std::string& place : places) {
      const std::string folder =
          platform::real_path(place.substr(0, (place + "/").find("/.wolf/")) + "/.wolf");
      if (platform::is_folder(folder) && folder != notes_folder() &&
          other_folders_.insert(folder).second) {
        private_notes_.reset();
      }
    }
  }

  bool meets_notes(const Reach& reach) const {
    return !other_folders_.empty() || reach.meets(notes_folder());
  }

  // Unfiltered, which the host's notes service never is.
  std::string text_of(const File& note) const {
    // A worktree's notes may lie in the main tree.
    const std::string_view name = note.path.substr(note.path.find('/') + 1);
    return text_of_note(platform::join_path(host_.notes().locate(), name));
  }

  std::string objection(const Event& event, const File& note) const {
    const std::string text = text_of(note);
    if (event.kind == EventKind::before_write) {
      return objection_to_write(text, note);
    }
    if (note.change != Change::none) {
      return "has gained private text since the agent wrote it, and would have been quoted with "
             "this prompt. Send the prompt again; it then goes without the quote.";
    }
    return private_blocks(text).empty()
               ? ""
               : "holds private text, and attaching it would send all of it to the model. Name it "
                 "without the @; the agent then reads it without that text.";
  }

  // The result alone will not do: a range can lie inside a block and show neither tag.
  std::optional<std::string> filter_read(const Event& event) {
    if (event.files.size() != 1 || !is_note(event.files.front().path) || event.failed) {
      return std::nullopt;
    }
    const File& note = event.files.front();
    return filtered_lines(text_of(note), note.first_line, note.last_line);
  }

  std::optional<std::string> filter_call(const Event& event) {
    if (event.kind != EventKind::after_shell) {
      const bool in_notes = std::ranges::any_of(
          event.files, [](const File& file) { return file.path.starts_with(".wolf"); });
      return filter({event.output, event.cwd, in_notes});
    }
    // The host follows it with a read event.
    if (const auto read = shell::plain_read(event.command);
        read && event.files.empty() && !event.failed &&
        platform::relative_to(notes_folder(),
                              platform::real_path(platform::join_path(event.cwd, read->path))) &&
        platform::is_file(platform::join_path(event.cwd, read->path))) {
      return std::nullopt;
    }
    return filter({event.output, event.cwd, may_print(event.command, event.cwd)},
                  runs_git(event.command));
  }

  bool may_print(std::string_view command, std::string_view folder) const {
    // An agent may tell only the folder in which the command ended.
    return text::contains(command, ".wolf") || meets_notes(reach_of(command, folder));
  }

  std::optional<std::string> filter(const CallResult& result, bool from_git = false) {
    if (!result.reaches_notes && !text::contains(result.text, ".wolf/") &&
        !text::contains(result.text, ".git/openwolf/") &&
        !text::contains(result.text, "</private>")) {
      return std::nullopt;
    }
    if (from_git) {
      add_past_blocks();
    }
    // A diff may show a block that the notes no longer hold.
    if (private_notes().empty() && private_blocks(result.text).empty()) {
      return std::nullopt;
    }
    return without_hidden_text(result, HiddenText(private_notes()));
  }

  std::optional<ReachedNote> reached_note(const Reach& reach) {
    const std::string folder = notes_folder();
    add_notes_near(reach.places);
    if (!meets_notes(reach)) {
      return {};
    }
    // Git prints the past, and Reach has all the files for it.
    if (private_notes().empty() && reach.holds("/")) {
      add_past_blocks();
    }
    for (const PrivateNote& note : private_notes()) {
      if (reach.holds(platform::real_path(note.path)) || reach.holds(note.path)) {
        const auto own = platform::relative_to(folder, note.path);
        return ReachedNote{
            .note = own ? ".wolf/" + *own : note.path,
            .only_reads = reach.only_reads,
            .other_notes = std::vector<std::string>(other_folders_.begin(), other_folders_.end())};
      }
    }
    return {};
  }

  Result print(const std::string& file) {
    std::string text;
    if (file.empty()) {
      text = platform::read_all(0, platform::default_size_limit);
      for (const std::string_view line : text::lines(text)) {
        if (text::contains(line, "/.wolf/")) {
          add_notes_near({platform::join_path(platform::current_folder(), line)});
        }
      }
      text = filter({text, platform::current_folder(), true}, true).value_or(text);
    } else if (platform::is_file(file)) {
      text = privacy::redact_as(text_of_note(file), TextKind::editable_note);
    } else {
      throw Error(text::format("there is no file {}; name a note, such as .wolf/STATUS.md", file));
    }
    return {.data = Json::object({{"text", text}}), .text = text, .text_kind = TextKind::filtered};
  }

  Host host_;
  std::set<std::string> other_folders_;
  std::optional<std::vector<PrivateNote>> private_notes_;
};

} // namespace
} // namespace wolf::privacy

WOLF_EXPORT_MODULE(wolf::privacy::Privacy)
