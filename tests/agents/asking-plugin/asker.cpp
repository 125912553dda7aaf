#include <openwolf/module.hpp>

namespace {

class Asker final : public wolf::Module {
public:
  explicit Asker(wolf::Host host) : host_(host) {}

  wolf::Result invoke(std::string_view /*name*/, const wolf::Json& arguments) override {
    const wolf::Json request = wolf::Json::parse(arguments["request"].view());
    return {host_.invoke(arguments["service"].view(), request)};
  }

private:
  wolf::Host host_;
};

} // namespace

WOLF_EXPORT_MODULE(Asker)
