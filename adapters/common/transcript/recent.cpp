#include "adapters/common/transcript/recent.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "util/platform/calendar.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <functional>

namespace wolf::transcript {
namespace {

constexpr size_t most_recent_sessions = 3;

// A model may call a tool that the agent does not have.
void forget_made_up_tools(const std::string& path, std::vector<std::string>& tools) {
  read_tail(path, {"No such tool", "does not exist", "not found", "unsupported "},
            [&](const Json& record) {
              const std::string all =
                  text::replace_all(text::replace_all(record.dump(), "\\\"", ""), "'", "");
              std::erase_if(tools, [&](const std::string& tool) {
                return text::contains_any(all,
                                          text::format("available: {0}|Tool {0} does not exist|"
                                                       "Tool {0} not found|call: {0}",
                                                       tool));
              });
              return tools.empty();
            });
}

agent::RecentSessions::Session session_in(const std::string& path, std::string_view known_tools,
                                          Sighting (*see)(const Json&, const std::string&)) {
  const Sighting first = see(first_record(path), path);
  agent::RecentSessions::Session session{.folder = first.folder};
  bool is_answered = false;
  read_tail(path, {"{"}, [&](const Json& record) {
    const Sighting seen = see(record, path);
    session.folder = first.folder.empty() && !seen.folder.empty() ? seen.folder : session.folder;
    session.version = session.version.empty() ? seen.version : session.version;
    if (seen.is_prompt && is_answered && session.last_prompt == 0) {
      session.last_prompt = platform::parse_time(record["timestamp"].view()).value_or(0);
    }
    is_answered = is_answered || seen.is_reply;
    for (const std::string& tool : seen.tools) {
      if (!tool.empty() && !text::is_listed(tool, known_tools) &&
          std::ranges::count(session.unknown_tools, tool) == 0) {
        session.unknown_tools.push_back(tool);
      }
    }
    return false;
  });
  session.version = session.version.empty() ? first.version : session.version;
  forget_made_up_tools(path, session.unknown_tools);
  return session;
}

std::string version_of_package_around(const std::string& file, std::string_view package) {
  for (std::string_view folder = platform::parent_of(file); folder.size() > 1;
       folder = platform::parent_of(folder)) {
    const std::string path = platform::join_path(folder, "package.json");
    if (const Json manifest =
            object_in(platform::is_file(path) ? platform::read_file(path).value_or("") : "");
        manifest["name"].view() == package) {
      return manifest["version"].string();
    }
  }
  return "";
}

} // namespace

std::vector<agent::RecentSessions::Session>
recent_sessions(agent::ListTranscripts::Reply listed, std::string_view known_tools,
                Sighting (*see)(const Json& record, const std::string& path)) {
  auto& transcripts = listed.transcripts;
  std::ranges::sort(transcripts, std::greater(), &agent::ListTranscripts::Item::modified);
  transcripts.resize(std::min(transcripts.size(), most_recent_sessions));
  std::vector<agent::RecentSessions::Session> sessions;
  sessions.reserve(transcripts.size());
  for (const agent::ListTranscripts::Item& each : transcripts) {
    sessions.push_back(session_in(each.path, known_tools, see));
  }
  return sessions;
}

std::string npm_version(const std::string& program, std::string_view package) {
  try {
    const std::string file = platform::find_program(program, platform::environment("PATH"));
    // On Windows, npm puts a script beside its node_modules, and no link.
    const std::string beside =
        text::format("{}/node_modules/{}/package.json", platform::parent_of(file), package);
    if (!file.empty()) {
      return version_of_package_around(
          platform::is_file(beside) ? beside : platform::real_path(file), package);
    }
  } catch (const Error&) {
    // Then `status` says that the version is not known.
  }
  return "";
}

} // namespace wolf::transcript
