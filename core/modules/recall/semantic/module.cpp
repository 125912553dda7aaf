#include "modules/recall/semantic/ranking.hpp"

#include <openwolf/module.hpp>

namespace wolf::semantic {
namespace {

class Semantic final : public Module {
public:
  explicit Semantic(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Prune>(name, arguments)) {
      prune(host_, request->entries);
      return {};
    }
    if (const auto request = asked<Rank>(name, arguments)) {
      return answer<Rank>(rank(host_, *request));
    }
    return Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::semantic

WOLF_EXPORT_MODULE(wolf::semantic::Semantic)
