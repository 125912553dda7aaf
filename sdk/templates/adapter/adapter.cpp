// Speaks the made-up protocol of samples/. Put your agent's payloads there, and read its field
// names here.
#include <openwolf/adapter.hpp>

#include <unistd.h>

namespace {

using wolf::EventKind;
using wolf::Json;

// `can` promises only what the agent does with an answer to this event.
std::optional<wolf::OwnedEvent> event_of(const Json& payload) {
  const std::string_view name = payload["event"].view();
  if (name == "start") {
    return wolf::OwnedEvent{.kind = EventKind::session_start, .can = {.note = true}};
  }
  if (name == "shell") {
    return wolf::OwnedEvent{.kind = EventKind::before_shell,
                            .can = {.note = true, .deny = true},
                            .command = payload["command"].string()};
  }
  if (name == "write") {
    const wolf::OwnedFile file{.path = payload["path"].string(),
                               .change = wolf::Change::modify,
                               .edit = wolf::Edit::whole_file,
                               .added = payload["content"].string()};
    return wolf::OwnedEvent{
        .kind = EventKind::before_write, .can = {.note = true, .deny = true}, .files = {file}};
  }
  return std::nullopt;
}

class AgentAdapter final : public wolf::Adapter {
public:
  wolf::Origin locate(const wolf::Call& call) override {
    return {.session = call.payload["session"].string(), .cwd = call.payload["cwd"].string()};
  }

  std::vector<wolf::OwnedEvent> decode(const wolf::Call& call) override {
    const std::optional<wolf::OwnedEvent> event = event_of(call.payload);
    return event ? std::vector{*event} : std::vector<wolf::OwnedEvent>();
  }

  // Never answer "allow": that would skip the user's permission prompt.
  std::string encode(const wolf::Call& /*call*/, const wolf::Answer& answer) override {
    Json output = Json::object();
    if (!answer.denial.empty()) {
      output.set("deny", answer.denial);
    }
    if (!answer.notes.empty()) {
      output.set("context", answer.notes);
    }
    return output.empty() ? "" : output.dump() + "\n";
  }

  // The host edits these files, and can undo it.
  Json describe_wiring(const Json& request) override {
    const std::string own_folder = request["home"].string() + "/.@NAME@";
    const std::string folder = request["scope"] == "global" ? own_folder : ".@NAME@";
    const Json handler = Json::object({{"type", "command"}, {"command", request["command"]}});
    const Json hooks =
        wolf::wire::hooks_file(folder + "/hooks.json", {{"start"}, {"shell"}, {"write"}}, handler);
    return Json::object(
        {{"detected", access(own_folder.c_str(), F_OK) == 0}, {"files", Json::array({hooks})}});
  }
};

} // namespace

WOLF_EXPORT_ADAPTER(AgentAdapter)
