#include "formats/cerebrum.hpp"
#include "modules/privacy/redact.hpp"
#include "modules/team/merge/versions.hpp"
#include "support/catch.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <random>

using namespace wolf;
using namespace wolf::merge;
using Catch::Contains;

namespace {

std::string hide(std::string_view note) {
  return privacy::redact_as(note, TextKind::editable_note);
}

MergedNote merged(const Versions& versions, std::string_view path = "cerebrum.md") {
  return merged_note(versions, path, hide);
}

struct Fact {
  size_t section = 0;
  std::string wording{};
  int privacy = 0; // Public, hidden within its line, or in a block.

  bool operator==(const Fact&) const = default;
};

// A note as its author means it.
struct Meaning {
  std::map<int, Fact> facts;
  std::vector<size_t> sections{0, 1, 2, 3};

  static std::string words_of(int id) { return text::format("k{0} p{0} q{0} r{0}", id); }

  std::string note() const {
    std::string text = "# Cerebrum\n";
    for (const size_t section : sections) {
      text += text::format("\n## {}\n\n", title_of(static_cast<knowledge::Section>(section)));
      for (const auto& [id, fact] : facts) {
        const std::string words = words_of(id) + fact.wording;
        text += fact.section != section ? ""
                : fact.privacy == 0     ? "- " + words + (id % 3 == 0 ? "\n  forbid: `x(`\n" : "\n")
                : fact.privacy == 1     ? "- <private>" + words + "</private>\n"
                                        : "<private>\n- " + words + "\n</private>\n";
      }
    }
    return text;
  }

  void edit(std::mt19937& random, const std::string& side, int first_new) {
    for (int step = 0, steps = 1 + static_cast<int>(random() % 4); step < steps; ++step) {
      const auto chosen = std::next(facts.begin(), static_cast<long>(random() % facts.size()));
      Fact& fact = chosen->second;
      const auto action = random() % 7;
      if (action < 2) {
        facts[first_new + step] = {random() % 4};
      } else if (action == 2) {
        facts.erase(chosen);
      } else if (action == 3) {
        fact.wording = " " + side;
      } else if (action == 4) {
        fact.privacy = 1 + static_cast<int>(random() % 2);
      } else if (action == 5) {
        fact.section = random() % 4;
      } else {
        std::swap(sections[random() % 4], sections[0]);
      }
    }
  }

  std::optional<Fact> find(int id) const {
    return facts.contains(id) ? std::optional(facts.at(id)) : std::nullopt;
  }
};

} // namespace

TEST_CASE("a merge loses or doubles or misplaces or reveals no entry", "[merge]") {
  std::mt19937 random(15);
  int clean = 0;
  for (int round = 0; round < 500; ++round) {
    Meaning base;
    for (int id = 10; id < 22; ++id) {
      base.facts[id] = {random() % 4};
    }
    Meaning ours = base;
    // A squash gives both sides entries that the base lacks.
    for (int id = 30; id < 30 + round % 3; ++id) {
      ours.facts[id] = {random() % 4};
    }
    const Meaning shared = ours;
    Meaning theirs = ours;
    ours.edit(random, "ours", 40);
    theirs.edit(random, "theirs", 50);

    const MergedNote result = merged({base.note(), ours.note(), theirs.note()});

    INFO(base.note() << ours.note() << theirs.note() << result.text << result.problem);
    const std::string shown = hide(result.text);
    bool collides = false;
    for (int id = 10; id < 60; ++id) {
      const auto [old, our, their] = std::tuple(base.find(id), ours.find(id), theirs.find(id));
      const bool is_copied = !old && shared.find(id);
      collides = collides || (our != old && their != old && our != their);
      if (!result.problem.empty()) {
        continue;
      }
      INFO("entry " << id);
      const std::string words = Meaning::words_of(id);
      if ((our && our->privacy > 0) || (their && their->privacy > 0)) {
        REQUIRE_THAT(shown, !Contains(words));
      }
      // Without a base, nothing tells a reworded copy from another entry.
      if (is_copied && our && their && our != their) {
        REQUIRE_THAT(result.text, Contains(words));
        continue;
      }
      const std::optional<Fact> meant = old && (!our || !their) ? std::nullopt
                                        : our == old            ? their
                                                                : our;
      const size_t at = result.text.find(words);
      REQUIRE((at != std::string::npos) == meant.has_value());
      if (meant) {
        REQUIRE(at == result.text.rfind(words));
        REQUIRE_THAT(meant->privacy == 0 ? shown : result.text, Contains(words + meant->wording));
        const size_t title = result.text.rfind("## ", at) + 3;
        REQUIRE(static_cast<size_t>(knowledge::section_titled(result.text.substr(title, 20))) ==
                meant->section);
      }
    }
    REQUIRE((collides || result.problem.empty()));
    clean += result.problem.empty() ? 1 : 0;
  }
  CHECK(clean > 350);
}

TEST_CASE("two sides' additions to any note keep all its lines", "[merge]") {
  const std::vector<std::string> lines = {
      "\n",      "\n",     "## A\n",  "### B\n",     "- a\n",        "  b\n",
      "text\n",  "```\n",  "| r |\n", "|---|\n",     "<!-- c -->\n", "---\n",
      "- x\r\n", "<!--\n", "-->\n",   "<private>\n", "</private>\n"};
  std::mt19937 random(16);
  for (int round = 0; round < 400; ++round) {
    std::array<std::string, 3> notes;
    for (int count = 0; count < 14; ++count) {
      const std::string& line = lines[random() % lines.size()];
      const size_t only = random() % 12;
      for (size_t side = 0; side < 3; ++side) {
        notes.at(side) += line + (side > 0 && side == only ? text::format("- n{}x\n", count) : "");
      }
    }
    const MergedNote result = merged({notes[0], notes[1], notes[2]}, "memory.md");
    INFO(notes[1] << "~~~\n" << notes[2] << "~~~\n" << result.text);
    for (const std::string& note : {notes[1], notes[2]}) {
      for (const std::string_view line : text::lines(note)) {
        REQUIRE_THAT(result.text, Contains(std::string(line)));
      }
    }
  }
}

TEST_CASE("a merge keeps the line ends and the byte order mark", "[merge]") {
  const std::string head = "\xEF\xBB\xBF## Do-Not-Repeat\r\n\r\n";
  CHECK(merged({head, head + "- Ours\r\n", "## Do-Not-Repeat\n\n- Theirs"}).text ==
        head + "- Ours\r\n- Theirs\r\n");
}

TEST_CASE("a section that is made private takes no new entry in public", "[merge]") {
  const std::string section = "## Clients\n\n- Acme\n";
  const MergedNote result =
      merged({"## Team\n\n" + section, "## Team\n\n<private>\n" + section + "</private>\n",
              "## Team\n\n" + section + "- Globex\n"});
  CHECK_THAT(result.problem, Contains("private"));
  CHECK_THAT(result.text, Contains("<<<<<<< ours\n") && Contains("- Globex\n"));
}

TEST_CASE("a row for a session that was archived keeps its heading and table", "[merge]") {
  const std::string first = "## Session: 1\n\n| Time |\n|---|\n";
  const std::string second = "\n## Session: 2\n\n| Time |\n|---|\n| b |\n";
  CHECK(merged({first + "| a |\n" + second, second.substr(1), first + "| a |\n| c |\n" + second},
               "memory.md")
            .text == first + "| c |\n" + second);
}

TEST_CASE("two scans of one file give it one line in the index", "[merge]") {
  const auto index = [](int files, std::string_view words, int size, std::string_view hashes) {
    return text::format(
        "> Auto-maintained by OpenWolf.\n> Files: {} tracked\n\n## ./\n\n- `a.js` — "
        "{} (~{} tok)\n\n<!-- generated: {} -->\n",
        files, words, size, hashes);
  };
  CHECK(merged({index(1, "Pays", 5, "111111"), index(2, "Pays", 9, "222222"),
                index(3, "Refunds", 70, "333333")},
               "anatomy.md")
            .text == index(3, "Refunds", 70, "222222 333333"));
}

TEST_CASE("a bug that both sides hold by a copy is counted once", "[merge]") {
  const auto log = [](int count, std::string_view fix) {
    return text::format(R"([{{"id": "bug-1", "timestamp": "1", "occurrences": {}, "fix": "{}"}}])",
                        count, fix);
  };
  CHECK(merged_buglog({"[]", log(2, ""), log(3, "Retry")}) == log(3, "Retry"));
  CHECK(merged_buglog({log(1, ""), log(2, ""), log(2, "")}) == log(2, ""));
  CHECK_THROWS(merged_buglog({log(1, "Ask"), log(1, "<private>Ask</private>"), log(1, "Ask Jo")}));
}
