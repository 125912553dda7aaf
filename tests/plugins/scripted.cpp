// Behaves, or misbehaves, as its setting `does` says.
#include <openwolf/module.hpp>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>

namespace {

int overflow_stack(int depth) { return depth < 0 ? 0 : overflow_stack(depth + 1) + depth; }

class Scripted final : public wolf::Module {
public:
  explicit Scripted(wolf::Host host) : host_(host), config_(host.config()) {
    misbehave_if("crash-on-create");
  }
  ~Scripted() override { misbehave_if("crash-on-destroy"); }

  void on_event(const wolf::Event& event, wolf::Reply& reply) override {
    const std::string does = config_["does"].string();
    const std::string text = config_["text"].string();
    if (does == "note" || does == "throw") {
      reply.note(text,
                 {static_cast<int32_t>(config_["priority"].integer()), config_["once"].view()});
    } else if (does == "deny") {
      reply.deny(text);
    } else if (does == "replace") {
      reply.replace(text);
    } else if (does == "describe" && !event.files.empty()) {
      const wolf::File& file = event.files.front();
      reply.note(
          wolf::Json::array({name_of(event.kind), file.path, file.removed, file.added}).dump());
    } else if (does == "topics") {
      host_.session().append("seen", "", text);
      reply.note(
          wolf::Json::array({found("seen"), found(text + ".seen"), found("first.seen")}).dump());
    } else if (does == "print") {
      std::puts(R"({"decision": "block"})");
      (void)std::fputs("noise\n", stderr);
    } else if (does == "abort") {
      std::abort();
    } else if (does == "exit") {
      std::exit(2);
    } else if (does == "overflow") {
      overflow_stack(0);
    }
    while (does == "hang") {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
    if (does == "throw") {
      throw wolf::Error(text);
    }
    misbehave_if("crash");
  }

  wolf::Result invoke(std::string_view name, const wolf::Json& arguments) override {
    misbehave_if("crash");
    const std::string does = config_["does"].string();
    if (does == "run-nothing") {
      return Module::invoke(name, arguments);
    }
    if (does == "busy") {
      throw wolf::Error(wolf::ErrorCode::busy, std::string(name) + " must wait");
    }
    if (does == "fail-without-code") {
      throw std::runtime_error(name == "mine.fussy" ? "mine.fussy needs a path"
                                                    : "cannot run " + std::string(name));
    }
    if (does == "ask") {
      try {
        host_.invoke(config_["text"].view());
      } catch (const wolf::Error& error) {
        return {wolf::Json::object({{"facts", static_cast<int64_t>(error.code())}})};
      }
    }
    return {config_["does"] == "echo" ? arguments : wolf::Json()};
  }

private:
  wolf::Json found(const std::string& topic) const {
    wolf::Json all = wolf::Json::array();
    for (const wolf::Record& record : host_.session().find({.topic = topic})) {
      all.push(record.data);
    }
    return all;
  }

  void misbehave_if(std::string_view when) const {
    if (config_["does"].view() == when) {
      (void)std::raise(SIGSEGV);
    }
  }

  wolf::Host host_;
  wolf::Json config_;
};

} // namespace

WOLF_EXPORT_MODULE(Scripted)
