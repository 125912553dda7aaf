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
    Result result = answer(name, arguments);
    result.text_kind = TextKind::code;
    return result;
  }

private:
  Result answer(std::string_view name, const Json& arguments) {
    if (name == "find") {
      return find(host_, arguments);
    }
    if (name == "map") {
      return map(host_, arguments);
    }
    if (name == "symbols.update") {
      return {.data = update(host_, arguments)};
    }
    if (name == "symbols.outline") {
      return {.data = outline(host_, arguments["path"].view())};
    }
    if (name == "symbols.files") {
      return {.data = ranked_files(host_, arguments["under"].view())};
    }
    if (name == "status") {
      return {.data = status(host_)};
    }
    return Module::invoke(name, arguments);
  }

  Host host_;
};

} // namespace wolf::symbols

WOLF_EXPORT_MODULE(wolf::symbols::Symbols)
