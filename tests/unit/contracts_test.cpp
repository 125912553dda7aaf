#include "contracts/host.hpp"
#include "contracts/topic.hpp"
#include "support/catch.hpp"

namespace wolf {
namespace {

struct Span {
  int64_t first = 1;
  std::optional<int64_t> last{};
  WOLF_FIELDS(first, last)
};

struct Sample {
  static constexpr std::string_view topic = "*.sample";
  std::string path{};
  bool whole = false;
  double share = 0;
  OrNull<std::string> note{};
  std::vector<Span> spans{};
  std::map<std::string, uint64_t> counts{};
  Json extra{};
  WOLF_FIELDS(path, whole, share, note, spans, counts, extra)
};

// Answers host.run with the name that it was called by, and its arguments.
struct Echo {
  static Json invoke(std::string_view name, const Json& arguments) {
    return Json::object({{"text", name}, {"data", arguments}});
  }
  static Json collect(std::string_view name, const Json& arguments) {
    return Json::object({{"one", invoke(name, arguments)}, {"two", nullptr}});
  }
};

TEST_CASE("a contract's fields are its keys, there and back", "[contracts]") {
  const Sample sample{"a.js", true, 0.5, {}, {{2, 9}, {4}}, {{"x", 3}}, Json::array({1})};
  const Json expected = Json::parse(R"({"path": "a.js", "whole": true, "share": 0.5, "note": null,
    "spans": [{"first": 2, "last": 9}, {"first": 4}], "counts": {"x": 3}, "extra": [1]})");

  CHECK(to_wire(sample).dump() == expected.dump());
  CHECK(to_wire(from_wire<Sample>(expected)).dump() == expected.dump());
}

TEST_CASE("a missing key keeps its default, and one of the wrong type is empty", "[contracts]") {
  const auto sample = from_wire<Sample>(Json::parse(R"({"path": 7, "spans": [{}], "new": 1})"));

  CHECK(sample.path.empty());
  CHECK(!sample.note);
  REQUIRE(sample.spans.size() == 1);
  CHECK(sample.spans[0].first == 1);
  CHECK(!sample.spans[0].last);
}

TEST_CASE("a service is called by its name, in one plugin or in all", "[contracts]") {
  const Echo echo;

  CHECK(call<host::Run>(echo, {.name = "scan"}).data["name"] == "scan");
  CHECK(call<host::Run>(echo, {}, "mine").text == "mine:host.run");
  const Replies<host::Run> all = call_all<host::Run>(echo);
  REQUIRE(all.size() == 2);
  CHECK(all[0].first == "one");
  CHECK(all[0].second.text == "host.run");
  CHECK(!asked<host::Warn>("host.print", Json::object()));
  CHECK(asked<host::Warn>("host.warn", Json::object({{"text", "x"}}))->text == "x");
}

TEST_CASE("a topic that any plugin may write is known under each one's name", "[contracts]") {
  CHECK(is_of<Sample>({.topic = "mine.sample", .actor = {}, .key = {}, .data = {}}));
  CHECK(!is_of<Sample>({.topic = "mine.resample", .actor = {}, .key = {}, .data = {}}));
}

} // namespace
} // namespace wolf
