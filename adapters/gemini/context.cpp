#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "adapters/gemini/services.hpp"
#include "util/json/jsonc.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

namespace wolf::gemini {
namespace {

// That of every Gemini model.
constexpr int64_t window_tokens = 1'048'576;

std::string user_settings() {
  return platform::normal_path(transcript::agent_folder("GEMINI_CLI_HOME", ".") +
                               "/.gemini/settings.json");
}

// Null if there is none near the end.
Json last_reply(const std::string& path) {
  Json last;
  transcript::read_tail(path, {R"("tokens")"}, [&](const Json& record) {
    last = transcript::count_in(record["tokens"]["input"]) > 0 ? record : Json();
    return !last.is_null();
  });
  return last;
}

} // namespace

Json setting_of(const Json& payload, std::string_view group, std::string_view key) {
  for (const std::string& file :
       {payload["cwd"].string() + "/.gemini/settings.json", user_settings()}) {
    try {
      const std::string source = platform::read_file(file).value_or("");
      const jsonc::Document settings =
          jsonc::parse(text::contains(source, key) ? std::string_view(source) : "");
      if (Json value = settings.root ? jsonc::value_of(*settings.root)[group][key] : Json();
          !value.is_null()) {
        return value;
      }
    } catch (const std::exception&) {
      // `status` names a settings file that does not parse.
    }
  }
  return {};
}

context::Settings::Reply context_settings(const context::Settings::Request& request) {
  // Rounding down to a millionth moves the limit by a token at most.
  const int64_t millionths = request.limit * 1'000'000 / window_tokens;
  const context::Change share{.path = request.is_global ? user_settings() : ".gemini/settings.json",
                              .at = {"model", "compressionThreshold"},
                              .value = static_cast<double>(millionths) / 1e6};
  return {.limit = {{share}},
          .most_limit = 1'000'000,
          .trim = {.cannot = "Gemini CLI cannot be trimmed by openwolf, and shortens old results "
                             "by itself."}};
}

context::Size measure_context(const context::Measure::Request& request) {
  const Json reply = last_reply(request.path);
  context::Size size =
      transcript::size_after(reply, transcript::count_in(reply["tokens"]["input"]) +
                                        transcript::count_in(reply["tokens"]["output"]));
  size.clear_command = "/clear";
  return size;
}

// The settings decide, since the choice cannot reach a file that git tracks.
bool is_at_chosen_limit(const Host& host, const Json& payload) {
  try {
    if (!call<host::ChosenContext>(host).limit) {
      return false;
    }
    const double share = setting_of(payload, "model", "compressionThreshold").number();
    return share > 0 &&
           last_reply(payload["transcript_path"].string())["tokens"]["input"].number() >=
               share * window_tokens;
  } catch (const Error&) {
    return false; // The compression is then found in the transcript, one reply later.
  }
}

} // namespace wolf::gemini
