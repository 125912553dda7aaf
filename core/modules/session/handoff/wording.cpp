#include "modules/session/handoff/wording.hpp"

#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::handoff {
namespace {

std::string age_of(int64_t time, bool german) {
  const int64_t minutes = (platform::now_ms() - time) / 60'000;
  if (minutes < 1) {
    return german ? "gerade eben" : "just now";
  }
  const auto ago = [&](int64_t count, std::string_view unit, std::string_view german_unit) {
    return german ? text::format("vor {} {}", count, german_unit)
                  : text::counted(count, unit) + " ago";
  };
  return minutes < 120       ? ago(minutes, "minute", "Min.")
         : minutes < 48 * 60 ? ago(minutes / 60, "hour", "Std.")
                             : ago(minutes / (24 * 60), "day", "Tagen");
}

std::string place_of(std::string_view branch, std::string_view commit) {
  return text::format("{}{}{}", branch, branch.empty() || commit.empty() ? "" : "@",
                      commit.substr(0, 7));
}

std::string branch_line(const Json& checkpoint, const std::string& root, bool german) {
  const git::Head head = git::head_of(root).value_or(git::Head{});
  const std::string then = place_of(checkpoint["branch"].view(), checkpoint["commit"].view());
  const std::string now = place_of(head.branch, head.commit);
  if (then != now && !then.empty() && !now.empty()) {
    return german ? text::format("Der Branch hat sich seitdem bewegt: {} → {}.", then, now)
                  : text::format("The branch has moved since: {} → {}.", then, now);
  }
  // Without a commit to compare, there is nothing to say.
  return then != now || head.commit.empty()
             ? ""
             : (german ? "Branch seitdem unverändert: " : "Branch unchanged since: ") + now + ".";
}

} // namespace

std::string origin_of(const Json& checkpoint, bool german) {
  return checkpoint["agent"].string() + ", " + age_of(checkpoint["time"].integer(), german);
}

std::vector<std::string> lines_of(const Json& checkpoint, const std::string& root, bool german) {
  std::vector<std::string> lines;
  const auto add = [&](std::string_view label, const std::string& value) {
    if (!value.empty()) {
      lines.push_back(std::string(label) + value);
    }
  };
  const int64_t more = checkpoint["more_files"].integer();
  add(german ? "Ziel: " : "Goal: ", checkpoint["goal"].string());
  add("", branch_line(checkpoint, root, german));
  for (const std::string& command : checkpoint["failing"].strings()) {
    add(german ? "Schlägt noch fehl: " : "Still failing: ", command);
  }
  add(german ? "Geändert: " : "Changed: ", text::join(checkpoint["files"].strings(), ", ") +
                                               (more > 0 ? text::format(" (+{})", more) : ""));
  add(german ? "Letzte Antwort: " : "Last answer: ", checkpoint["answer"].string());
  return lines;
}

} // namespace wolf::handoff
