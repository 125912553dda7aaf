#include "engine/config/toml.hpp"
#include "modules/index/facts/read.hpp"
#include "modules/index/references/search.hpp"
#include "modules/index/syntax/languages.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;

namespace {

// A project of one file, which every import leads to.
class OneFile final : public references::Sources {
public:
  OneFile(const std::string& path, std::string_view source) : paths_{path} {
    static const syntax::Languages languages({test::build_path("lib/openwolf/symbols/languages")},
                                             parse_toml);
    languages.outline(path, source, [&](const syntax::Parsed& parsed, const auto& symbols) {
      packed = facts::read(parsed, symbols);
    });
  }

  const std::vector<std::string>& paths() const override { return paths_; }
  std::string_view mentions(size_t /*file*/) const override { return packed.mentions; }
  std::string facts(size_t /*file*/) const override { return packed.facts; }
  std::vector<size_t> imported(size_t /*importer*/, std::string_view /*module*/) const override {
    return {0};
  }

  // The lines of all hits on all definitions, or on those of that name.
  std::vector<uint32_t> lines_of_uses(std::string_view name = "") const {
    references::Project project(*this);
    references::Search search(project);
    std::vector<uint32_t> lines;
    if (packed.mentions.empty()) {
      return lines;
    }
    const references::Unit& unit = *project.unit(size_t{0});
    for (facts::Id id = 1; id < unit.declarations.size(); ++id) {
      if (facts::is_definition(unit.declarations[id]) &&
          (name.empty() || unit.at(id).name() == name)) {
        for (const auto& hits :
             {search.uses_of(search.with_twins(unit.at(id)), true), search.calls_in(unit.at(id))}) {
          std::ranges::transform(hits, std::back_inserter(lines), &references::Hit::line);
        }
      }
    }
    return lines;
  }

  facts::Packed packed;

private:
  std::vector<std::string> paths_;
};

} // namespace

TEST_CASE("shuffled and cut code gives only hits that lie in the file", "[references]") {
  const auto [sample, path] = GENERATE(table<std::string, std::string>({{"typescript", "a.tsx"},
                                                                        {"javascript", "a.js"},
                                                                        {"python", "a.py"},
                                                                        {"go", "a.go"},
                                                                        {"java", "a.java"},
                                                                        {"csharp", "a.cs"},
                                                                        {"rust", "a.rs"},
                                                                        {"c", "a.c"},
                                                                        {"cpp", "a.cpp"},
                                                                        {"by_name", "a.rb"}}));
  const std::string all =
      platform::read_file(test::source_path("tests/references/" + sample + ".txt")).value();
  std::vector<std::string> pieces;
  for (const std::string_view line : text::lines(all)) {
    const std::string code(line.substr(0, line.find("  @@")));
    pieces.insert(pieces.end(), {code + "\n", code + "\n", code.substr(0, code.size() / 2)});
  }
  std::mt19937 random(7);
  for (int round = 0; round < 40; ++round) {
    const std::string source = test::mixture(random, pieces, 40);
    INFO(source);
    const auto last = static_cast<uint32_t>(std::ranges::count(source, '\n') + 1);
    CHECK(std::ranges::all_of(OneFile(path, source).lines_of_uses(),
                              [&](uint32_t line) { return line >= 1 && line <= last; }));
  }
}

TEST_CASE("a call is found however deep it lies, and whatever circles its types form",
          "[references]") {
  const std::string deep = test::repeated("[", 20'000) + "\nf()" + test::repeated("]", 20'000);
  CHECK(OneFile("a.ts", "function f() {}\n" + deep).lines_of_uses("f") == std::vector<uint32_t>{3});
  CHECK(OneFile("a.ts", "class A extends B { f() {} }\nclass B extends A {}\ntype C = C | C[]\n"
                        "import { x } from './a'\nexport { x }\nexport * from './a'\n"
                        "function g(b: B, c: C) { b.f()\nc.f()\nx.f() }\n")
            .lines_of_uses("f") == std::vector<uint32_t>{7, 9});
}

TEST_CASE("damaged facts are refused or read, and never followed out of bounds", "[references]") {
  OneFile file("a.ts", "class A { f(a: A) { return a.f(this).f([a][0]) } }\nnew A().f()\n");
  const std::string whole = file.packed.facts;
  for (size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_WITH(facts::unpack(whole.substr(0, size)), Catch::Contains("damaged"));
    file.packed.facts = whole;
    file.packed.facts[size] = static_cast<char>(whole[size] + 1);
    try {
      file.lines_of_uses();
    } catch (const Error& error) {
      CHECK_THAT(error.what(), Catch::Contains("damaged"));
    }
  }
}
