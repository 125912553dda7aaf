#include "adapters/common/agent/adapter.hpp"
#include "adapters/common/agent/private_text.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/skills.hpp"
#include "adapters/opencode/conversations.hpp"
#include "adapters/opencode/events.hpp"
#include "adapters/opencode/launch.hpp"
#include "adapters/opencode/overhead.hpp"
#include "adapters/opencode/tools.hpp"
#include "adapters/opencode/usage.hpp"
#include "adapters/opencode/wiring.hpp"
#include "contracts/adapter_topics.hpp"
#include "util/text/strings.hpp"

namespace wolf::opencode {
namespace {

// The notes of a start become a system block, which OpenCode does not store. The session log keeps
// it, so that a resumed session gets the same bytes and its prompt cache holds.
class OpenCodeAdapter final : public agent::FullAdapter {
public:
  explicit OpenCodeAdapter(Host host) : host_(host) {}

  Origin locate(const Call& call) override { return origin_of(call.payload); }

  std::vector<OwnedEvent> decode(const Call& call) override {
    std::optional<OwnedEvent> event = event_of(call.payload);
    if (!event) {
      return {};
    }
    if (event->kind == EventKind::session_start || event->kind == EventKind::subagent_start) {
      begin(*event);
    }
    if (event->kind == EventKind::turn_end || event->kind == EventKind::session_end ||
        event->kind == EventKind::compaction) {
      event->transcript = database_path();
    }
    if (event->kind == EventKind::after_shell) {
      agent::filter_saved_output(host_, call.payload["output"]["metadata"]["outputPath"].string(),
                                 event->command, event->cwd);
    }
    event->can.tell_user = event->kind != EventKind::session_end;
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
    }
    if (answer.replacement) {
      reply.set("output", result_holding(call.payload["output"], *answer.replacement));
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

private:
  agent::ReadTranscript::Reply
  transcript_read(const agent::ReadTranscript::Request& request) override {
    return read_transcript(open(transcript::required(request.path, "path")), request);
  }

  agent::ListTranscripts::Reply
  transcript_list(const agent::ListTranscripts::Request& request) override {
    return list_transcripts(open(database_path()), request);
  }

  usage::Read::Reply usage_read(const usage::Read::Request& request) override {
    return read_usage(open(transcript::required(request.path, "path")), request);
  }

  agent::Standing::Reply context_standing() override {
    return standing_text(overhead::wired_for(*this, host_));
  }

  agent::Framing::Reply context_framing() override { return framing(host_); }

  agent::LaunchCommand::Reply
  launch_command(const agent::LaunchCommand::Request& request) override {
    return opencode::launch_command(request, host_.plugin_folder());
  }

  agent::SkillsFolder::Reply skills_folder() override {
    return transcript::shared_skills(transcript::agent_folder("XDG_CONFIG_HOME", ".config") +
                                     "/opencode");
  }

  // An attached file is two synthetic parts of the prompt: the call that read it, then its lines.
  Json filtered_attachments(const Json& payload) const {
    Json filtered = Json::object();
    const Json parts = payload["output"]["parts"];
    for (size_t index = 1; index < parts.size(); ++index) {
      if (parts.at(index)["synthetic"].boolean() &&
          text::contains(parts.at(index - 1)["text"].view(), ".wolf/")) {
        if (const auto text = agent::without_private_text(host_, parts.at(index)["text"].view(), "",
                                                          origin_of(payload).cwd)) {
          filtered.set(std::to_string(index), *text);
        }
      }
    }
    return filtered;
  }

  Database open(std::string path) const { return {std::move(path), host_.plugin_folder()}; }

  void begin(OwnedEvent& start) {
    block_key_ = start.actor.empty() ? "main" : start.actor;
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
  std::optional<std::string> block_key_; // Set if the call is a start.
  std::optional<std::string> kept_block_;
};

} // namespace
} // namespace wolf::opencode

WOLF_EXPORT_ADAPTER(wolf::opencode::OpenCodeAdapter)
