#include "modules/recall/semantic/ranking.hpp"

#include <openwolf/module.hpp>

namespace wolf::semantic {
namespace {

class Semantic final : public Module {
public:
  explicit Semantic(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name == "session.forget") {
      wipe_unused_vectors(host_);
      return {};
    }
    return {rank(host_, arguments)};
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::semantic

WOLF_EXPORT_MODULE(wolf::semantic::Semantic)
