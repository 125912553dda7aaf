// Cuts a command's output if that is worth it, and notes a call that asks for what was cut.
#include "contracts/output.hpp"
#include "formats/shown_tokens.hpp"
#include "modules/output/again.hpp"
#include "modules/output/cut.hpp"
#include "modules/output/lines.hpp"
#include "modules/output/originals.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/shown.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/module.hpp>

namespace wolf::output {
namespace {

constexpr size_t id_length = 8;

std::string notice(const Event& event, std::string_view original, std::string_view id) {
  return text::format("[openwolf] Cut from {} (~{} tok{}). For the rest: openwolf output {} "
                      "[--grep RE] [--lines A-B]\n",
                      text::counted(text::count_lines(original), "line"),
                      text::estimate_tokens(original),
                      event.truncated ? ", incomplete already" : "", id);
}

bool is_cut(const Json& config, Kind kind) {
  return kind != Kind::source && (kind != Kind::other || config["cut_any_command"].boolean());
}

std::optional<Cut> try_cut(const Host& host, const Event& event) {
  const Json config = host.config();
  const int64_t threshold = config["min_tokens"].integer();
  // No text has more tokens than bytes.
  if (std::ssize(event.output) <= threshold || event.output.size() > largest_original ||
      (event.failed && !config["cut_failed"].boolean())) {
    return std::nullopt;
  }
  const Kind kind = kind_of(event.command);
  if (!is_cut(config, kind)) {
    return std::nullopt;
  }
  const int64_t shown = shown_tokens(event, event.output);
  if (shown <= threshold) {
    return std::nullopt;
  }
  // The filter would not recognise a secret that has been cut short, or has a colour within it.
  const std::string original =
      host.redact(without_colours(text::valid_utf8(event.output)), TextKind::output);
  const std::string id = text::content_hash(original).substr(0, id_length);
  const std::string shorter =
      notice(event, original, id) + cut(original, kind, threshold / 2, subjects_of(event.command));
  // A small gain does not pay for the chance of a second call.
  if (4 * text::estimate_tokens(shorter) > 3 * shown) {
    return std::nullopt;
  }
  return Cut{id, original, shorter};
}

// A pipe holds back all output until the command ends, so a test, a build or a followed log gets
// none, whatever the settings say.
std::vector<std::string> pipe_arguments(const Pipe::Request& request) {
  const Kind kind = kind_of(request.command);
  if (kind == Kind::source || kind == Kind::other) {
    return {};
  }
  return {"cut", "--keep", request.keep, "--limit", std::to_string(request.limit), request.command};
}

// It runs in the agent's sandbox, where the store is out of reach. The hook that follows makes the
// same cut from the kept file, and records it.
Result cut_input(const Host& host, const Json& arguments) {
  std::string text = platform::read_all(platform::standard_input, platform::default_size_limit + 1);
  if (text.size() > platform::default_size_limit) {
    text += text::format("\n[openwolf] Stopped after {}.\n", text::byte_size(text.size()));
  }
  const std::string command = arguments["command"].string();
  const Event event{.command = command,
                    .output = text,
                    .result_bytes = static_cast<uint32_t>(arguments["limit"].integer())};
  try {
    if (std::optional<Cut> made = try_cut(host, event)) {
      platform::write_secret(arguments["keep"].string(), text, platform::Durability::cached);
      text = std::move(made->shown);
    }
  } catch (const Error&) {
    // Nothing is cut unless the rest can be had.
  }
  return {.data = Json::object({{"text", text::valid_utf8(text)}}),
          .text = text,
          .text_kind = TextKind::filtered};
}

class Output final : public Module {
public:
  explicit Output(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    const bool is_shell = event.kind == EventKind::after_shell;
    if (const std::vector<std::string> ids = ids_fetched_by(event.command); !ids.empty()) {
      record_fetch(host_, event, ids);
      return;
    }
    const std::optional<Cut> made =
        is_shell && event.can.replace ? try_cut(host_, event) : std::nullopt;
    if (made) {
      // Nothing is cut unless the rest can be had.
      keep_original(host_, made->id, made->original, host_.config()["keep_mb"].integer() << 20U);
    }
    const bool asks_again = record_asking_again(host_, event, made ? made->shown : event.output);
    if (made) {
      record_cut(host_, event, *made, asks_again);
      reply.replace(made->shown);
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Pipe>(name, arguments)) {
      return answer<Pipe>(pipe_arguments(*request));
    }
    return name == "cut" ? cut_input(host_, arguments) : print_original(host_, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::output

WOLF_EXPORT_MODULE(wolf::output::Output)
