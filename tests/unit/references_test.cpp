#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "support/one_file.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using test::OneFile;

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

TEST_CASE("hundreds of imports that lead to each other hide no other call", "[references]") {
  const OneFile file("a.cpp", test::repeated("using a;", 480) + "\nvoid g() {}\nvoid h() {" +
                                  test::repeated("a();", 200) + "\ng(); }\n");
  CHECK(file.lines_of_uses("g") == std::vector<uint32_t>{4});
}
