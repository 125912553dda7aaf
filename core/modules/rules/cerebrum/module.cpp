#include "modules/rules/cerebrum/doubts.hpp"
#include "modules/rules/cerebrum/firings.hpp"
#include "modules/rules/cerebrum/services.hpp"
#include "modules/rules/cerebrum/sources.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

class CerebrumModule final : public Module {
public:
  explicit CerebrumModule(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    has_seen_command_ |= event.kind == EventKind::before_shell;
    answer_event(host_, event, has_seen_command_, reply);
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Remember>(name, arguments)) {
      return remember(host_, *request);
    }
    if (const auto request = asked<Forget>(name, arguments)) {
      return forget(host_, *request);
    }
    if (const auto request = asked<Rules>(name, arguments)) {
      return list_rules(host_, *request);
    }
    if (const auto request = asked<CheckFiles>(name, arguments)) {
      return check_files(host_, *request);
    }
    if (name == "rules suggest") {
      return suggest_rules(host_, arguments);
    }
    if (const auto request = asked<JudgeChanges>(name, arguments)) {
      return answer<JudgeChanges>(judge_changes(host_, *request));
    }
    if (const auto request = asked<JudgePaths>(name, arguments)) {
      return answer<JudgePaths>(judge_paths(host_, *request));
    }
    if (asked<Firings>(name, arguments)) {
      return answer<Firings>(count_firings(host_));
    }
    if (const auto request = asked<open::Doubts>(name, arguments)) {
      return answer<open::Doubts>({doubts_about(host_, load_cerebrum(host_).entries, *request)});
    }
    if (asked<open::Init>(name, arguments)) {
      return answer<open::Init>(init(host_));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    if (const auto request = asked<open::Digest>(name, arguments)) {
      return answer<open::Digest>(digest(host_, request->lang));
    }
    return Module::invoke(name, arguments);
  }

private:
  Host host_;
  bool has_seen_command_ = false;
};

} // namespace wolf::cerebrum

WOLF_EXPORT_MODULE(wolf::cerebrum::CerebrumModule)
