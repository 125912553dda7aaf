#include "modules/recall/recall/commands.hpp"

#include "contracts/host.hpp"
#include "contracts/team.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

namespace wolf::recall {
namespace {

// Indented, so that no line of an entry can pass for one of ours.
std::string shown(const Json& entry, bool whole) {
  const std::string body = entry["body"].string();
  return text::format("{}\n  {}\n",
                      text::one_line(text::format("[{}] {} of {}", entry["id"].view(),
                                                  entry["type"].view(), entry["project"].view())),
                      whole ? text::replace_all(body, "\n", "\n  ")
                            : text::shortened(text::one_line(body), 120));
}

Result team_entry(const Host& host, const std::string& id) {
  const std::vector<Json> entries = call<team::Search>(host, {.id = id}).entries;
  Json entry = entries.empty() ? Json() : entries.front();
  return entry.is_null() ? Result{{}, text::format("The workspace has no entry {}.", id), true}
                         : Result{entry.set("text", entry["body"]), shown(entry, true)};
}

} // namespace

Result recall_with_team(const Host& host, const Search::Request& arguments) {
  const std::string id = text::lower(text::trim(arguments.id));
  if (id.starts_with("t-")) {
    // A tool call has no such flag, and must not reach the network.
    return arguments.team.has_value() ? team_entry(host, id) : recall(host, arguments);
  }
  Result result = recall(host, arguments);
  if (!arguments.team.value_or(false) || !id.empty()) {
    return result;
  }
  try {
    const std::vector<Json> entries =
        call<team::Search>(host, {.query = arguments.query, .limit = arguments.limit}).entries;
    result.data.set("team", Json::array_of(entries));
    result.text += entries.empty() ? "\nNo matches in the team's workspace.\n"
                                   : "\nFrom the team's workspace:\n";
    for (const Json& entry : entries) {
      result.text += shown(entry, arguments.full);
    }
  } catch (const Error& error) {
    result.data.set("team_error", error.what());
    call<host::Warn>(host, {.text = error.what()});
  }
  return result;
}

} // namespace wolf::recall
