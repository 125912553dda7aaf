#include "setup/wiring/hook_entries.hpp"
#include "support/catch.hpp"
#include "util/json/jsonc.hpp"
#include "util/text/strings.hpp"

#include <random>

using namespace wolf;
using namespace wolf::wiring;
using test::contains;

namespace {

const std::string hook = R"({"command":"openwolf hook fox"})";
const std::string group = R"({"hooks":[)" + hook + "]}";

Json settings(const std::vector<std::string>& events = {"Stop"}, bool strict = false) {
  Json entries = Json::array();
  for (const std::string& event : events) {
    entries.push(
        Json::object({{"at", Json::array({"hooks", event})}, {"value", Json::parse(group)}}));
  }
  return Json::object({{"entries", entries}, {"strict", strict}});
}

std::string wired(const std::string& source, const Json& file = settings()) {
  Receipt receipt;
  return with_hooks(source, "fox", file, receipt);
}

// Settings in every style, whose "hooks" may be missing, empty or in use.
class RandomSettings {
public:
  explicit RandomSettings(unsigned seed) : random_(seed) {}

  std::string text() {
    const std::string source = pick({"", "", "\xEF\xBB\xBF"}) + gap() +
                               (chance(12) ? "" : object({"env", "hooks", "z"})) + gap();
    return chance(3) ? text::replace_all(source, "\n", "\r\n") : source;
  }

private:
  bool chance(unsigned one_in) { return random_() % one_in == 0; }
  std::string pick(const std::vector<std::string>& all) { return all[random_() % all.size()]; }
  std::string gap() {
    return pick({"", "", "", " ", "\n", "\n  ", "\n\t", "\n\n    ", " // a, ] \n", "/* } */"});
  }

  std::string list(const std::vector<std::string>& items) {
    std::string out = gap();
    for (size_t index = 0; index < items.size(); ++index) {
      out += items[index] + gap() + (index + 1 < items.size() || chance(4) ? "," + gap() : "");
    }
    return out;
  }

  std::string object(const std::vector<std::string>& keys) {
    std::vector<std::string> members;
    for (const std::string& key : keys) {
      if (!chance(3)) {
        members.push_back('"' + key + '"' + gap() + ":" + gap() + value_of(key));
      }
    }
    return "{" + list(members) + "}";
  }

  std::string value_of(const std::string& key) {
    if (key == "hooks") {
      return object({"Stop", "Start"});
    }
    const std::string item = pick({"1.5", R"("a // \" b")", R"({"hooks": []})", "[]",
                                   R"({"hooks": [{"command": "openwolf hook foxy"}]})"});
    return "[" + list(std::vector(random_() % 3, item)) + "]";
  }

  std::mt19937 random_;
};

} // namespace

TEST_CASE("hooks are written in the style of the file", "[wiring][fault6][fault8]") {
  CHECK(wired(R"({"a":1})") == R"({"a":1,"hooks":{"Stop":[)" + group + "]}}");
  CHECK(wired(R"({ "a": 1 })") ==
        R"({ "a": 1, "hooks": {"Stop": [{"hooks": [{"command": "openwolf hook fox"}]}]} })");
  const std::string two_spaces = Json::parse(wired(R"({"a":1})")).pretty();
  for (const std::string step : {"  ", "    ", "\t"}) {
    const auto styled = [&](const std::string& source) {
      return "\xEF\xBB\xBF" +
             text::replace_all(text::replace_all(source, "  ", step), "\n", "\r\n");
    };
    CHECK(wired(styled("{\n  \"a\": 1\n}")) == styled(two_spaces));
  }
  CHECK(wired("") == Json::parse(R"({"hooks":{"Stop":[)" + group + "]}}").pretty() + "\n");
}

TEST_CASE("a comment stays on the line that it explains", "[wiring][fault8]") {
  CHECK_THAT(wired("{\n  \"a\": 1 // why\n}\n"), contains("\"a\": 1, // why\n  \"hooks\": {"));
  CHECK(wired("{\n  \"a\": 1,\n}\n").ends_with("  },\n}\n"));
}

TEST_CASE("settings that cannot be edited safely are refused with their line", "[wiring][fault8]") {
  CHECK_THROWS_WITH(wired("[]"), contains("line 1: the top level must be an object"));
  CHECK_THROWS_WITH(wired("{\n\"hooks\": null}"), contains("line 2: \"hooks\" must be an object"));
  CHECK_THROWS_WITH(wired(R"({"hooks": {"Stop": {}}})"), contains("\"Stop\" must be an array"));
  CHECK_THROWS_WITH(wired("{\"hooks\": {},\n\"hook\\u0073\": {}}"), contains("line 2: the key"));
  CHECK_THROWS_WITH(wired("{\n<<<<<<< HEAD\n}"), contains("line 2: a merge conflict"));
  CHECK_THROWS_WITH(wired("{\n\"a\": 1,\n}", settings({"Stop"}, true)),
                    contains("line 2: a comment"));
  CHECK_THROWS_WITH(wired(std::string(100'000, '[')), contains("levels of nesting"));
  for (const char* broken : {"{", "{,}", "{\"a\"}", "{\"a\":}", "{\"a\":tru}", "{} {}", "{/*",
                             "{\"a\":\"\\", "{\"a\":1 \"b\":2}", "{a:1}"}) {
    CHECK_THROWS_WITH(wired(broken), contains("line 1: not valid JSON"));
  }
  CHECK_NOTHROW(wired(R"({"other": 1, "other": 2})"));
}

TEST_CASE("a user's hook in our group stays", "[wiring][fault9]") {
  const auto with_list = [](const std::string& list) {
    return R"({"hooks":{"Stop":[{"hooks":[)" + list + "]}]}}";
  };
  const std::string theirs = R"({"command":"lint"})";
  for (const std::string& list : {theirs + "," + hook, hook + "," + theirs}) {
    CHECK(wired(with_list(list)) == with_list(list));
    CHECK(without_hooks(with_list(list), "fox", {}) == with_list(theirs));
  }
  CHECK(wired(with_list(theirs + R"(,{"command":"old/openwolf hook fox"})")) ==
        with_list(theirs + "," + hook));
}

TEST_CASE("stale and doubled hooks of ours go", "[wiring][fault9]") {
  const std::string clean = R"({"hooks":{"Stop":[)" + group + "]}}";
  CHECK(wired(R"({"hooks":{"Old":[)" + group + R"(],"Stop":[)" + group + "]}}") == clean);
  CHECK(wired(R"({"hooks":{"Stop":[)" + group + "," + group + "]}}") == clean);
  CHECK(wired(R"({"hooks":{"Old":[)" + group + "]}}") == clean);
}

TEST_CASE("what only mentions our hook is not ours", "[wiring][fault9]") {
  const std::string source = R"x({"allow":["Bash(openwolf hook fox)"],"note":"openwolf hook fox",
    "hooks":{"Stop":[{"command":"openwolf hook fox-2"}]}})x";
  CHECK(without_hooks(source, "fox", {}) == source);
}

TEST_CASE("removal keeps comments that were added later", "[wiring][fault11]") {
  const std::string rest =
      without_hooks("{\"hooks\": {\"Stop\": [ // mine\n" + group + "]}}", "fox", {});
  CHECK(rest == "{\"hooks\": {\"Stop\": [ // mine\n]}}");
}

TEST_CASE("wiring any settings is repeatable and unwiring restores them", "[wiring][property]") {
  const Json file = settings({"Start", "Stop", "Third"});
  for (unsigned seed = 0; seed < 2000; ++seed) {
    const std::string before = RandomSettings(seed).text();
    CAPTURE(seed, before);
    Receipt receipt;
    receipt.existed = true;
    const std::string after = with_hooks(before, "fox", file, receipt);
    REQUIRE(jsonc::covers(*jsonc::parse(after).root, Json::parse(wired("", file))));
    REQUIRE(wired(after, file) == after);
    REQUIRE(without_hooks(after, "fox", wolf::from_wire<Receipt>(wolf::to_wire(receipt))) ==
            before);
    REQUIRE_FALSE(has_hooks(without_hooks(after, "fox", {}), "fox"));
  }
}

TEST_CASE("damaged settings are refused or wired but never made worse", "[wiring][property]") {
  std::mt19937 random(1);
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::string source = RandomSettings(seed).text();
    source.erase(random() % (source.size() + 1), 1 + random() % 3);
    CAPTURE(source);
    std::string after;
    try {
      after = wired(source);
    } catch (const Error& error) {
      REQUIRE(std::string(error.what()).starts_with("line "));
      continue;
    }
    REQUIRE(has_hooks(after, "fox"));
  }
}
