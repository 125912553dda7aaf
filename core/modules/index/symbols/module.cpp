#include "modules/index/symbols/find.hpp"
#include "modules/index/symbols/map.hpp"
#include "modules/index/symbols/services.hpp"

#include <openwolf/module.hpp>

namespace wolf::symbols {

class Symbols final : public Module {
public:
  explicit Symbols(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    // Documents have lost their private blocks by now.
    Result result = result_of(name, arguments);
    result.text_kind = TextKind::code;
    return result;
  }

private:
  Result result_of(std::string_view name, const Json& arguments) {
    if (const auto request = asked<Find>(name, arguments)) {
      return find(host_, *request);
    }
    if (name == "map") {
      return map(host_, arguments);
    }
    if (const auto walk = asked<anatomy::Scanned>(name, arguments)) {
      return answer<anatomy::Scanned>(report_of(update(host_, *walk)));
    }
    if (const auto walk = asked<Update>(name, arguments)) {
      return answer<Update>(update(host_, *walk));
    }
    if (const auto request = asked<anatomy::Divide>(name, arguments)) {
      return answer<anatomy::Divide>(divide(host_, request->path));
    }
    if (const auto request = asked<Outline>(name, arguments)) {
      return answer<Outline>(outline(host_, request->path));
    }
    if (const auto request = asked<Files>(name, arguments)) {
      return answer<Files>(ranked_files(host_, request->under));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    return Module::invoke(name, arguments);
  }

  Host host_;
};

} // namespace wolf::symbols

WOLF_EXPORT_MODULE(wolf::symbols::Symbols)
