#include "contracts/host.hpp"
#include "modules/recall/recall/anywhere.hpp"
#include "modules/recall/recall/caveats.hpp"
#include "modules/recall/recall/commands.hpp"

namespace wolf::recall {

class RecallModule final : public Module {
public:
  explicit RecallModule(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    if (event.kind == EventKind::prompt) {
      recall_for_prompt(host_, event, reply);
      return;
    }
    keep_conversation(host_, event);
    if (call<host::Later>(host_)) {
      prepare_for_prompt(host_);
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Search>(name, arguments)) {
      return recall_with_team(host_, *request);
    }
    if (const auto request = asked<SearchAsTool>(name, arguments)) {
      return recall_as_tool(host_, *request);
    }
    if (const auto request = asked<SearchConversations>(name, arguments)) {
      return recall_conversations(host_, *request);
    }
    if (const auto request = asked<ListSessions>(name, arguments)) {
      return list_sessions(host_, *request);
    }
    if (const auto request = asked<ShowSession>(name, arguments)) {
      return show_session(host_, *request);
    }
    if (const auto request = asked<SearchProject>(name, arguments)) {
      return answer<SearchProject>(recall_in_project(host_, *request));
    }
    if (const auto request = asked<ListEntries>(name, arguments)) {
      return answer<ListEntries>(list_entries(host_, *request));
    }
    if (const auto request = asked<ReadMemory>(name, arguments)) {
      return answer<ReadMemory>(read_memory(host_, *request));
    }
    if (const auto request = asked<open::Outdated>(name, arguments)) {
      return answer<open::Outdated>(outdated_among(host_, *request));
    }
    if (asked<IndexSessions>(name, arguments)) {
      return index_sessions(host_);
    }
    if (asked<MemoryHealth>(name, arguments)) {
      return memory_health(host_);
    }
    if (asked<IsOwn>(name, arguments)) {
      return answer<IsOwn>(Conversations(host_).ownership());
    }
    if (asked<Keeps>(name, arguments)) {
      return answer<Keeps>(keeps_conversations(host_));
    }
    if (asked<SessionsOfProjects>(name, arguments)) {
      const std::set<std::string> keys = sessions_of_projects(host_, Projects::all);
      return answer<SessionsOfProjects>({keys.begin(), keys.end()});
    }
    if (asked<DropForgotten>(name, arguments)) {
      drop_forgotten(host_);
      return {};
    }
    return name == "sessions forget" ? forget_session(host_, arguments)
                                     : Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace wolf::recall

WOLF_EXPORT_MODULE(wolf::recall::RecallModule)
