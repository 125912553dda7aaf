#include <openwolf/module.hpp>

namespace {

class MarkerWatch final : public wolf::Module {
public:
  explicit MarkerWatch(wolf::Host host) : marker_(host.config()["marker"].string()) {}

  // Called for the `events` of plugin.toml.
  void on_event(const wolf::Event& event, wolf::Reply& reply) override {
    for (const wolf::File& file : event.files) {
      if (has_marker(file.added) && !has_marker(file.removed)) {
        reply.note(std::string(file.path) + " gains a " + marker_ + ". Finish that work now.");
      }
    }
  }

  // Called for the `commands` and `services` of plugin.toml.
  wolf::Result invoke(std::string_view name, const wolf::Json& arguments) override {
    if (name == "@NAME@ marker") {
      return {.data = wolf::Json::object({{"marker", marker_}}), .text = marker_};
    }
    return Module::invoke(name, arguments);
  }

private:
  bool has_marker(std::string_view text) const {
    return text.find(marker_) != std::string_view::npos;
  }

  std::string marker_;
};

} // namespace

WOLF_EXPORT_MODULE(MarkerWatch)
