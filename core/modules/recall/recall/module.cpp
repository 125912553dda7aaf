#include "modules/recall/recall/commands.hpp"
#include "modules/recall/recall/prompt.hpp"
#include "modules/recall/recall/team.hpp"

#include <algorithm>
#include <array>

namespace wolf::recall {
namespace {

struct Offer {
  std::string_view name;
  Result (*run)(const Host&, const Json&);
};

constexpr std::array<Offer, 15> offers = {
    {{"recall", recall_with_team},
     {"recall.tool", recall_as_tool},
     {"recall.conversations", recall_conversations},
     {"recall.project", recall_in_project},
     {"recall.entries", list_entries},
     {"recall.is_own", tell_if_own},
     {"recall.keeps", tell_if_kept},
     {"recall.sessions_of_projects", list_sessions_of_projects},
     {"recall.drop_forgotten", drop_forgotten},
     {"sessions index", index_sessions},
     {"sessions list", list_sessions},
     {"sessions show", show_session},
     {"sessions forget", forget_session},
     {"memory.read", read_memory},
     {"memory.health", memory_health}}};

} // namespace

class RecallModule final : public Module {
public:
  explicit RecallModule(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    if (event.kind == EventKind::prompt) {
      recall_for_prompt(host_, event, reply);
    } else {
      keep_conversation(host_, event);
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    const auto offer = std::ranges::find(offers, name, &Offer::name);
    return offer != offers.end() ? offer->run(host_, arguments) : Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace wolf::recall

WOLF_EXPORT_MODULE(wolf::recall::RecallModule)
