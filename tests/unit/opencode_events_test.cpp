#include "adapters/opencode/events.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"

#include <map>

using namespace wolf;
using namespace wolf::test;

namespace {

using Changes = std::vector<std::pair<std::string, std::string>>;

Json captured(const std::string& name, const Changes& changes = {}) {
  const std::string path = source_path("tests/payloads/opencode/" + name + ".json");
  std::string source = Json::parse(platform::read_file(path).value_or("")).dump();
  for (const auto& [part, with] : changes) {
    REQUIRE_THAT(source, contains(part));
    source = text::replace_all(source, part, with);
  }
  return Json::parse(source).set("directory", "/project");
}

OwnedEvent decoded(const Json& payload) {
  const std::optional<OwnedEvent> event = opencode::event_of(payload);
  REQUIRE(event);
  return event.value_or(OwnedEvent());
}

} // namespace

TEST_CASE("every captured OpenCode payload gives its event or none", "[opencode]") {
  const std::map<std::string, std::string> kinds = {
      {"chat-message", "prompt"},
      {"event-session-compacted", "session_start"},
      {"event-session-created", "session_start"},
      {"event-session-created-subagent", "subagent_start"},
      {"event-session-idle", "turn_end"},
      {"event-tool-failed", "after_write"},
      {"session-compacting", "compaction"},
      {"system-transform", "session_start"},
      {"tool-after-edit", "after_write"},
      {"tool-after-patch", "after_write"},
      {"tool-after-read", "after_read"},
      {"tool-after-read-range", "after_read"},
      {"tool-after-shell", "after_shell"},
      {"tool-after-shell-failed", "after_shell"},
      {"tool-after-write", "after_write"},
      {"tool-before-edit", "before_write"},
      {"tool-before-patch", "before_write"},
      {"tool-before-read", "before_read"},
      {"tool-before-read-range", "before_read"},
      {"tool-before-shell", "before_shell"},
      {"tool-before-write", "before_write"}};
  std::map<std::string, std::string> found;
  for (const auto& entry : platform::list_folder(source_path("tests/payloads/opencode"))) {
    const std::string name = entry.name.substr(0, entry.name.rfind('.'));
    if (const auto event =
            entry.name.ends_with(".json") ? opencode::event_of(captured(name)) : std::nullopt) {
      found[name] = name_of(event->kind);
      CHECK_THAT(opencode::origin_of(captured(name)).session, contains("ses_"));
    }
  }
  CHECK(found == kinds);
}

TEST_CASE("an OpenCode tool is denied before and annotated after", "[opencode]") {
  const Abilities before = decoded(captured("tool-before-read")).can;
  CHECK((before.deny && before.withhold && !before.note && !before.replace));
  const Abilities after = decoded(captured("tool-after-read")).can;
  CHECK((after.note && after.replace && !after.deny));
  const OwnedEvent failure = decoded(captured("event-tool-failed"));
  CHECK((failure.failed && !failure.can.note && !failure.can.replace));
  CHECK_THAT(failure.output, contains("Could not find oldString"));
}

TEST_CASE("an OpenCode read is whole only if every line was shown", "[opencode]") {
  const OwnedEvent whole = decoded(captured("tool-after-read"));
  CHECK((whole.files.at(0).is_whole() && !whole.truncated));
  CHECK(whole.output.starts_with("line1\nline2\n"));
  CHECK(whole.framing_tokens >= 10);

  const OwnedEvent range = decoded(captured("tool-after-read-range"));
  CHECK((range.files.at(0).first_line == 3 && range.files.at(0).last_line == 4));
  CHECK_FALSE(range.truncated);

  const OwnedEvent capped =
      decoded(captured("tool-after-read", {{R"("truncated":false)", R"("truncated":true)"}}));
  CHECK((capped.truncated && capped.files.at(0).last_line == 10));
  CHECK(decoded(captured("tool-after-read", {{"line7", "l... (line truncated to 2000 chars)"}}))
            .truncated);

  const OwnedEvent image = decoded(captured("tool-after-read", {{"display", "other"}}));
  CHECK((image.truncated && !image.can.replace));
}

TEST_CASE("OpenCode's default limit asks for the whole file", "[opencode]") {
  const auto asked = [](const std::string& range) {
    return decoded(captured("tool-before-read-range", {{R"("offset":3,"limit":2)", range}}))
        .files.at(0);
  };
  CHECK(asked(R"("offset":1,"limit":2000)").is_whole());
  CHECK(asked(R"("offset":0,"limit":50)").last_line == 50);
  CHECK_FALSE(asked(R"("offset":2)").is_whole());
}

TEST_CASE("OpenCode's writes and commands keep their details", "[opencode]") {
  CHECK(decoded(captured("tool-after-write")).files.at(0).change == Change::create);
  const OwnedEvent patch = decoded(captured("tool-before-patch"));
  REQUIRE(patch.files.size() == 2);
  CHECK_THAT(patch.files[1].added, contains("b = 2"));
  const Json every = captured("tool-before-edit", {{R"("bye")", R"("bye","replaceAll":true)"}});
  CHECK(decoded(every).files.at(0).edit == Edit::every_fragment);

  CHECK_FALSE(decoded(captured("tool-after-shell")).failed);
  CHECK(decoded(captured("tool-after-shell-failed")).failed);
  CHECK(decoded(captured("tool-after-shell", {{R"("exit":0)", R"("exit":null)"}})).failed);
  const Json moved =
      captured("tool-before-shell", {{R"("command")", R"("workdir":"a","command")"}});
  CHECK(decoded(moved).cwd == "/project/a");
}

TEST_CASE("an OpenCode subagent acts in its parent's session and ends no turn", "[opencode]") {
  const Json created = captured("event-session-created-subagent");
  CHECK(opencode::origin_of(created).session == "ses_d53051a2bffeLDHz7Y8HGze6zV");
  CHECK(decoded(created).actor == "ses_d53050565ffehQqTbnfztO3oGx");
  for (const std::string name : {"event-session-idle", "chat-message", "event-session-compacted"}) {
    CHECK_FALSE(opencode::event_of(captured(name).set("parentID", "ses_parent")));
  }
}

TEST_CASE("a replaced OpenCode read keeps its frame and none of its lines", "[opencode]") {
  const Json result = captured("tool-after-read-range")["output"];
  CHECK(opencode::result_holding(result, "a\r\nb\r\n") ==
        text::replace_all(result["output"].view(), "3: line3\n4: line4", "3: a\n4: b"));

  std::mt19937 random(3);
  for (int round = 0; round < 200; ++round) {
    const std::string shown = "secret" + mixture(random, {"secret", "\n", "</content>", "3: "}, 8);
    std::string output = "<content>";
    int number = 3;
    for (const std::string_view line : text::split(shown, '\n')) {
      output.append("\n" + std::to_string(number++) + ": ").append(line);
    }
    const Json display = Json::object({{"type", "file"}, {"text", shown}, {"lineStart", 3}});
    const Json read = Json::object(
        {{"output", output + "\n</content>"}, {"metadata", Json::object({{"display", display}})}});
    CHECK(opencode::result_holding(read, "safe\n") == "<content>\n3: safe\n</content>");
  }
}

TEST_CASE("the user's tool_output limits OpenCode's commands and not its reads", "[opencode]") {
  const auto limits = [](const std::string& name, const char* chosen) {
    const OwnedEvent event = decoded(captured(name).set("limits", Json::parse(chosen)));
    return std::vector{event.result_lines, event.result_bytes};
  };
  using Limits = std::vector<uint32_t>;
  CHECK(limits("tool-before-shell", R"({"max_lines":7})") == Limits{7, 51200});
  CHECK(limits("tool-before-shell", R"({"max_bytes":99999999999})") == Limits{2000, UINT32_MAX});
  CHECK(limits("tool-before-shell", R"({"max_lines":-1,"max_bytes":"x"})") == Limits{2000, 51200});
  CHECK(limits("tool-before-read", R"({"max_lines":7})") == Limits{2000, 51200});
}

TEST_CASE("only OpenCode 2 hears of a failure, and goes on after a turn's end", "[opencode]") {
  CHECK_FALSE(decoded(captured("event-tool-failed")).can.note);
  CHECK(decoded(captured("event-tool-failed").set("version", 2)).can.note);
  CHECK_FALSE(decoded(captured("event-session-idle")).can.deny);
  CHECK(decoded(captured("event-session-idle").set("mayGoOn", true)).can.deny);
}
