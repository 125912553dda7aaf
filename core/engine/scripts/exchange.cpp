#include "engine/scripts/exchange.hpp"

#include "engine/host/engine.hpp"
#include "engine/scripts/messages.hpp"
#include "engine/scripts/surroundings.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/dialogue.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::script {
namespace {

constexpr size_t most_printed_in_hook = 1U << 20U;
constexpr size_t most_printed_in_command = 16U << 20U;
constexpr size_t most_errors_to_quote = 64U << 10U;
// After its answer, for closing its files.
constexpr int64_t time_to_end_ns = 200'000'000;
constexpr int deepest_nesting = 8;

int nesting = 0;

// Null if the line is none.
Json message_in(std::string_view line) {
  try {
    Json message = Json::parse(line);
    return message.has("answer") || message.has("error") || message.has("ask") ? message : Json();
  } catch (const Error&) {
    return {};
  }
}

// Python names the error on its last line, and Node above the stack.
std::string_view telling_line(std::string_view errors) {
  std::string_view last;
  std::string_view named;
  for (const std::string_view line : text::lines(errors)) {
    last = text::trim(line).empty() ? last : line;
    named = text::contains(line.substr(0, line.find(' ')), "Error") ? line : named;
  }
  return text::trim(named.empty() ? last : named);
}

class Exchange {
public:
  Exchange(Plugin& plugin, const Host& host, const std::string& path)
      : plugin_(plugin), host_(host),
        script_({command_of(plugin.manifest(), path), variables_of(plugin.manifest(), path),
                 plugin.manifest().folder}) {
    ++nesting;
  }
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() { --nesting; }

  // Gives the message with the answer or the error.
  Json run(const std::string& request) {
    // The filter must get through the answer in time, or every module's text is lost. But an answer
    // may be the event's own text again, with each character escaped.
    limit_ = (plugin_.engine().is_command() ? most_printed_in_command : most_printed_in_hook) +
             3 * request.size();
    script_.send(request);
    while (last_.is_null() && listen()) {
    }
    if (last_.is_null()) {
      take_line(std::exchange(unread_, ""));
    }
    if (last_.is_null()) {
      break_down(how_it_ended());
    }
    script_.close_input();
    const int64_t give_up = platform::monotonic_ns() + time_to_end_ns;
    while (platform::monotonic_ns() < give_up && listen()) {
    }
    // From there it is discarded and reported, like what a library prints.
    platform::write_all(platform::standard_output, stray_ + std::string(text::trim(unread_)));
    return last_;
  }

private:
  // False once the script has ended.
  bool listen() {
    const std::optional<platform::Dialogue::Printed> printed = script_.listen();
    if (!printed) {
      return false;
    }
    printed_ += printed->output.size() + printed->errors.size();
    if (printed_ > limit_) {
      break_down("printed more than " + text::byte_size(limit_));
    }
    platform::write_all(platform::standard_error, printed->errors);
    errors_ += printed->errors;
    const std::vector<std::string_view> parts = text::split(printed->output, '\n');
    for (const std::string_view& part : parts) {
      unread_ += part;
      if (&part != &parts.back()) {
        take_line(std::exchange(unread_, ""));
      }
    }
    return true;
  }

  void take_line(const std::string& line) {
    if (text::trim(line).empty()) {
      return;
    }
    const Json message = last_.is_null() ? message_in(line) : Json();
    if ((message.is_null() || !plugin_.engine().is_command()) && ++lines_ > most_messages) {
      break_down(text::format("printed more than {} lines", most_messages));
    }
    if (message.is_null()) {
      stray_ += line + "\n";
    } else if (message.has("ask")) {
      script_.send(response_to(message).dump() + "\n");
    } else {
      last_ = message;
    }
  }

  Json response_to(const Json& question) const {
    try {
      return Json::object({{"answer", serve_question(host_, question)}});
    } catch (const Error& error) {
      return error_message(error);
    }
  }

  std::string how_it_ended() const {
    const platform::Ending& ending = script_.ending();
    std::string cause = !ending.signal.empty() ? text::format("crashed ({})", ending.signal)
                        : ending.exit_code != 0
                            ? text::format("ended with code {}", ending.exit_code)
                        : stray_.empty() ? "ended without an answer"
                                         : "printed text that is no answer";
    try {
      // Filtered whole, since one line does not show that it is private.
      const std::string safe =
          errors_.size() > most_errors_to_quote ? "" : plugin_.engine().redact(errors_);
      const std::string_view line = telling_line(safe);
      return line.empty() ? cause : cause + ": " + text::shortened(text::valid_utf8(line), 300);
    } catch (const Error&) {
      return cause;
    }
  }

  [[noreturn]] void break_down(const std::string& cause) const {
    const std::string& name = plugin_.manifest().name;
    if (!plugin_.engine().is_command()) {
      plugin_.engine().leave_out(name, cause);
    }
    throw Error(name + " " + cause);
  }

  Plugin& plugin_;
  const Host& host_;
  platform::Dialogue script_;
  size_t limit_ = 0;
  size_t printed_ = 0;
  size_t lines_ = 0;
  std::string unread_; // The start of a line.
  std::string stray_;
  std::string errors_;
  Json last_;
};

} // namespace

Json answer_to(Plugin& plugin, const Host& host, Json request) {
  if (nesting >= deepest_nesting) {
    throw Error(text::format("scripts have called each other {} deep, the last being {}", nesting,
                             plugin.manifest().name));
  }
  request.set("project_root", host.project_root())
      .set("cwd", platform::current_folder())
      .set("config", host.config())
      .set("shared_config", host.shared_config());
  const Json last =
      Exchange(plugin, host, trusted_path(host.project_root())).run(request.dump() + "\n");
  if (!last.has("answer")) {
    throw error_in(last);
  }
  return last["answer"];
}

} // namespace wolf::script
