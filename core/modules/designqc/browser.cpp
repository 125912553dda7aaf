#include "modules/designqc/browser.hpp"

#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"

namespace wolf::designqc {
namespace {

constexpr int64_t start_seconds = 60;
constexpr std::string_view how_to_choose =
    "name one with `openwolf config set --global designqc.chrome_path PATH`";

// A relative path would lead into the project.
bool is_installed(const std::string& program) {
  return platform::is_absolute(program)
             ? platform::is_file(program)
             : program.find('/') == program.npos && platform::is_on_path(program);
}

platform::Launch launch_of(const std::string& program, const std::string& scratch) {
  // It puts a socket there, whose whole path may have about 100 bytes.
  const std::string temporary = scratch.size() <= 58 ? scratch : "/tmp";
  // Crash reports are kept apart from the profile, under CHROME_CONFIG_HOME.
  platform::Launch launch{
      {program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
       "--disable-background-networking", "--disable-component-update", "--disable-sync",
       "--hide-scrollbars", "--mute-audio", "--password-store=basic", "--use-mock-keychain",
       "--no-startup-window", "--remote-debugging-pipe", "--user-data-dir=" + scratch + "/profile"},
      {{"CHROME_CONFIG_HOME", scratch}, {"TMPDIR", temporary}},
      scratch};
  // As root it refuses to start otherwise.
  if (platform::is_superuser()) {
    launch.command.emplace_back("--no-sandbox");
  }
  return launch;
}

} // namespace

std::string find_browser(const std::string& configured) {
  if (!configured.empty()) {
    return is_installed(configured)
               ? configured
               : throw Error(text::format("designqc.chrome_path is '{}', which is neither the full "
                                          "path of a browser nor one on PATH; {}",
                                          configured, how_to_choose));
  }
  for (const char* program :
       {"google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge",
        "microsoft-edge-stable", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        "C:/Program Files/Google/Chrome/Application/chrome.exe",
        "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe"}) {
    if (is_installed(program)) {
      return program;
    }
  }
  throw Error(
      text::format("no Chrome, Chromium or Edge was found; install one, or {}", how_to_choose));
}

Browser::Browser(const std::string& program, const std::string& scratch)
    : program_(program), process_(launch_of(program, scratch), scratch,
                                  platform::Supervised::Channel::descriptors_3_and_4) {
  if (!call("Browser.getVersion", Json::object(), "", Deadline(start_seconds * 1000))) {
    fail(text::format("did not start within {} s", start_seconds));
  }
}

void Browser::fail(std::string_view what) const {
  throw Error(text::format("the browser {} {}; repair it, or {}{}", program_, what, how_to_choose,
                           last_words(process_)));
}

int64_t Browser::send(std::string_view method, const Json& parameters, const std::string& session) {
  Json message = Json::object({{"id", ++last_id_}, {"method", method}, {"params", parameters}});
  if (!session.empty()) {
    message.set("sessionId", session);
  }
  // The wait for the answer finds out if the browser is gone.
  process_.send(message.dump() + '\0');
  return last_id_;
}

std::optional<Json> Browser::call(std::string_view method, const Json& parameters,
                                  const std::string& session, const Deadline& deadline) {
  const std::optional<Json> answer = await(send(method, parameters, session), deadline);
  if (answer && answer->has("error")) {
    throw PageError(
        text::format("the browser refused {}: {}", method, (*answer)["error"]["message"].view()));
  }
  return answer ? std::optional((*answer)["result"]) : std::nullopt;
}

std::optional<Json> Browser::await(int64_t id, const Deadline& deadline) {
  for (size_t searched = 0; !deadline.has_passed();) {
    const size_t end = received_.find('\0', searched);
    if (end == std::string::npos) {
      const std::optional<std::string> more = process_.receive(20);
      if (!more) {
        fail("ended early");
      }
      searched = received_.size();
      received_ += *more;
      continue;
    }
    const std::string bytes = received_.substr(0, end);
    received_.erase(0, end + 1);
    searched = 0;
    Json message = Json::parse(bytes);
    if (message["id"] == id) {
      return message;
    }
    if (on_event && message.has("method")) {
      on_event(message);
    }
  }
  return std::nullopt;
}

} // namespace wolf::designqc
