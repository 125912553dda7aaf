#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/opencode/events.hpp"
#include "adapters/opencode/services.hpp"
#include "contracts/adapter_topics.hpp"
#include "contracts/context.hpp"
#include "contracts/host.hpp"
#include "util/platform/process.hpp"
#include "util/text/strings.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::opencode {
namespace {

// The notes of a start become a system block, which OpenCode does not store. The session log keeps
// it, so that a resumed session gets the same bytes and its prompt cache holds.
class OpenCodeAdapter final : public Adapter {
public:
  explicit OpenCodeAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override { return origin_of(call.payload); }

  std::vector<OwnedEvent> decode(const Call& call) override {
    is_version_2_ = is_version_2(call.payload);
    std::optional<OwnedEvent> event = event_of(call.payload);
    if (!event) {
      return {};
    }
    if (event->kind == EventKind::session_start || event->kind == EventKind::subagent_start) {
      begin(*event);
    }
    if (event->kind == EventKind::prompt || event->kind == EventKind::turn_end ||
        event->kind == EventKind::session_end || event->kind == EventKind::compaction ||
        event->source == Source::compact) {
      event->transcript = database_path();
    }
    if (event->kind == EventKind::after_shell) {
      agent::filter_saved_output(host_, call.payload["output"]["metadata"]["outputPath"].string(),
                                 *event);
    }
    prints_in_background_ =
        event->kind == EventKind::before_shell &&
        call.payload["output"]["args"]["background"].boolean() && is_version_2_ &&
        agent::ask_privacy<privacy::Reaches>(host_, {event->command, event->cwd});
    // Version 2 has toasts only for plugins of its terminal UI.
    event->can.tell_user = !is_version_2_ && event->kind != EventKind::session_end;
    std::vector<OwnedEvent> events;
    events.push_back(std::move(*event));
    return events;
  }

  std::string encode(const Call& call, const Answer& answer) override {
    Json reply = Json::object();
    if (block_key_) {
      reply.set("system", kept_block_ ? *kept_block_ : keep_block(*block_key_, answer.notes));
    } else if (!answer.notes.empty()) {
      reply.set("notes", answer.notes);
    }
    if (!answer.denial.empty()) {
      reply.set("denial", answer.denial);
    } else if (prints_in_background_) {
      reply.set("denial", unfiltered);
    }
    if (answer.replacement && call.payload["output"].has("messages")) {
      reply.set("stubs", Json::parse(*answer.replacement));
    } else if (answer.replacement) {
      reply.set("output", result_holding(call.payload["output"], *answer.replacement));
    }
    // Version 2 can go on with a turn after a restart, without a prompt.
    if ((call.payload["hook"] == "chat.message" || (block_key_ && is_version_2_)) &&
        wolf::call<host::ChosenContext>(host_).trim) {
      reply.set("trims", true);
    }
    if (const Json parts = filtered_attachments(call.payload); !parts.empty()) {
      reply.set("parts", parts);
    }
    if (!answer.notice.empty()) {
      reply.set("notice", answer.notice);
    }
    return reply.empty() ? "" : reply.dump() + "\n";
  }

  Json describe_wiring(const Json& request) override {
    return wiring_for(request, host_.plugin_folder());
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<agent::ReadTranscript>(name, arguments)) {
      return answer<agent::ReadTranscript>(read_transcript(open(request->path), *request));
    }
    if (const auto request = asked<agent::ListTranscripts>(name, arguments)) {
      return answer<agent::ListTranscripts>(
          list_transcripts(open(database_path()).untouched(), *request));
    }
    if (const auto request = asked<agent::RecentSessions>(name, arguments)) {
      return answer<agent::RecentSessions>(
          recent_sessions(open(database_path()).untouched(), *request));
    }
    if (const auto request = asked<steps::Read>(name, arguments)) {
      return answer<steps::Read>(read_steps(open(request->path).untouched(), *request));
    }
    if (const auto request = asked<usage::Read>(name, arguments)) {
      return answer<usage::Read>(read_usage(open(request->path), *request));
    }
    if (asked<agent::Standing>(name, arguments)) {
      const bool was_version_2 = call<host::Later>(host_) && find_last<Version2>(host_.session());
      return answer<agent::Standing>(
          standing_text(overhead::wired_for(*this, host_), is_version_2_ || was_version_2));
    }
    if (asked<agent::Framing>(name, arguments)) {
      return answer<agent::Framing>(framing(host_));
    }
    if (const auto request = asked<agent::LaunchCommand>(name, arguments)) {
      return answer<agent::LaunchCommand>(launch_command(*request, host_.plugin_folder()));
    }
    if (asked<agent::SkillsFolder>(name, arguments)) {
      return answer<agent::SkillsFolder>(
          transcript::shared_skills(config_folder(platform::home_folder())));
    }
    if (const auto request = asked<context::Settings>(name, arguments)) {
      return answer<context::Settings>(context_settings(*request, host_.plugin_folder()));
    }
    if (const auto request = asked<context::Measure>(name, arguments)) {
      return answer<context::Measure>(measure_context(open(database_path()), *request));
    }
    return Adapter::invoke(name, arguments);
  }

private:
  static constexpr std::string_view unfiltered =
      "[openwolf] This can print a note's private text, which cannot be filtered in the "
      "background. Run the part that reads on its own, or add `| openwolf filter` to it.";

  // An attached file is two synthetic parts of the prompt: the call that read it, then its lines.
  // Version 2 may not say where a file came from.
  Json filtered_attachments(const Json& payload) const {
    Json filtered = Json::object();
    const Json parts = payload["output"]["parts"];
    for (size_t index = 1; index < parts.size(); ++index) {
      if (parts.at(index)["synthetic"].boolean() &&
          (is_version_2_ ? !parts.at(index)["text"].view().empty()
                         : text::contains(parts.at(index - 1)["text"].view(), ".wolf/"))) {
        if (const auto text = agent::ask_privacy<privacy::FilterResult>(
                host_,
                {.text = parts.at(index)["text"].string(), .folder = origin_of(payload).cwd})) {
          filtered.set(std::to_string(index), *text);
        }
      }
    }
    return filtered;
  }

  Database open(const std::string& path) const {
    return {transcript::required(path, "path"), host_.plugin_folder()};
  }

  void begin(OwnedEvent& start) {
    block_key_ = start.actor.empty() ? "main" : start.actor;
    try {
      if (is_version_2_) {
        append(host_.session(), "", Version2());
      }
    } catch (const Error&) {
      // The ledger then counts what version 1 is sent.
    }
    if (start.source == Source::compact) {
      return;
    }
    if (const auto kept = find_last<SystemBlock>(host_.session(), {.key = *block_key_})) {
      kept_block_ = kept->data;
      start.source = Source::resume;
      start.can.note = false; // The host holds what is new for the prompt that follows.
    }
  }

  std::string keep_block(const std::string& key, std::string_view block) const {
    try {
      append(host_.session(), key, SystemBlock{std::string(block)}, TextKind::filtered);
    } catch (const Error&) {
      // The block still goes out; a resumed session will be given a fresh one.
    }
    return std::string(block);
  }

  Host host_;
  bool is_version_2_ = false; // Known only in a hook.
  bool prints_in_background_ = false;
  std::optional<std::string> block_key_; // Set if the call is a start.
  std::optional<std::string> kept_block_;
};

} // namespace
} // namespace wolf::opencode

WOLF_EXPORT_ADAPTER(wolf::opencode::OpenCodeAdapter)
