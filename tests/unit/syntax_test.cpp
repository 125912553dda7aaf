#include "engine/config/toml.hpp"
#include "modules/index/syntax/languages.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <thread>

using namespace wolf;
using syntax::Languages;
using syntax::Outline;

namespace {

std::string built_in_folder() { return test::build_path("lib/openwolf/symbols/languages"); }

const Languages& built_in() {
  static const Languages languages({built_in_folder()}, parse_toml);
  return languages;
}

Languages with_those_of(const test::Project& user) {
  return {{user.root(), built_in_folder()}, parse_toml};
}

std::string printed(const Outline& outline) {
  std::string out = text::format("language {}\n", outline.language);
  for (const syntax::Symbol& symbol : outline.symbols) {
    out += text::format("{}-{} {} {}{}{}\n", symbol.start_line, symbol.end_line, symbol.kind,
                        symbol.container, symbol.container.empty() ? "" : " > ", symbol.name);
  }
  for (const syntax::Import& each : outline.imports) {
    out += text::format("import {}{}{}\n", each.target, each.names.empty() ? "" : " ",
                        text::join(each.names, " "));
  }
  return outline.problem.empty() ? out : out + "problem " + outline.problem + "\n";
}

// tests/languages/NAME.txt holds the source of NAME, then its outline.
struct Fixture {
  std::string name;
  std::string source;
  std::string outline;
};

std::vector<Fixture> fixtures() {
  const std::string divider = "=== outline\n";
  const std::string folder = test::source_path("tests/languages");
  std::vector<Fixture> all;
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    const std::string content = platform::read_file(folder + "/" + entry.name).value();
    const size_t at = content.find(divider);
    all.push_back({entry.name.substr(0, entry.name.rfind('.')), content.substr(0, at),
                   content.substr(at + divider.size())});
  }
  return all;
}

std::string slice(const std::string& source, const syntax::Symbol& symbol) {
  return source.substr(symbol.start_byte, symbol.end_byte - symbol.start_byte);
}

bool lines_agree_with_bytes(const std::string& source, const Outline& outline) {
  const auto line_at = [&](size_t byte) {
    return static_cast<size_t>(std::count(source.data(), source.data() + byte, '\n')) + 1;
  };
  return std::ranges::all_of(outline.symbols, [&](const syntax::Symbol& symbol) {
    return symbol.start_byte < symbol.end_byte && symbol.end_byte <= source.size() &&
           line_at(symbol.start_byte) == symbol.start_line &&
           line_at(symbol.end_byte - 1) == symbol.end_line;
  });
}

bool says(const Outline& outline, std::string_view part) {
  return text::contains(outline.problem, part);
}

} // namespace

TEST_CASE("every language gives the outline of its fixture") {
  std::string seen;
  for (const Fixture& fixture : fixtures()) {
    CHECK(built_in().covers(fixture.name));
    CHECK(printed(built_in().outline(fixture.name, fixture.source)) == fixture.outline);
    seen += fixture.outline;
  }
  for (const platform::FolderEntry& entry :
       platform::list_folder(test::source_path("core/modules/index/languages"))) {
    if (entry.name.ends_with(".toml")) {
      INFO(entry.name);
      CHECK(text::contains(seen, "language " + text::replace_all(entry.name, ".toml", "\n")));
    }
  }
}

TEST_CASE("source with CRLF and a BOM has the symbols of the clean form") {
  for (const Fixture& fixture : fixtures()) {
    const std::string windows =
        std::string(text::bom) + text::replace_all(fixture.source, "\n", "\r\n");
    const Outline clean = built_in().outline(fixture.name, fixture.source);
    const Outline other = built_in().outline(fixture.name, windows);
    REQUIRE(printed(other) == fixture.outline);
    for (size_t index = 0; index < clean.symbols.size(); ++index) {
      CHECK(slice(windows, other.symbols[index]) ==
            text::replace_all(slice(fixture.source, clean.symbols[index]), "\n", "\r\n"));
    }
  }
}

TEST_CASE("a symbol's bytes hold its export and no comment") {
  const std::string source = "// Before.\nexport function f() {} // After.\n";
  CHECK(slice(source, built_in().outline("A.JS", source).symbols.at(0)) ==
        "export function f() {}");
}

TEST_CASE("ranges lie within damaged source") {
  std::mt19937 random(4);
  for (const Fixture& fixture : fixtures()) {
    for (int round = 0; round < 30; ++round) {
      std::string source = fixture.source;
      for (int edit = 0; edit < 3; ++edit) {
        source.replace(
            random() % (source.size() + 1), random() % 9,
            test::mixture(random,
                          {"{", "}", "(", "\"", "\n", "\r\n", "\xFF", "#", "\n#if 0\n", "\n#else\n",
                           "\n#endif\n", "@", "\\", "<", "<a b=", "</script>"},
                          3));
      }
      INFO(fixture.name + "\n" + source);
      REQUIRE(lines_agree_with_bytes(source, built_in().outline(fixture.name, source)));
    }
    CHECK(built_in().outline(fixture.name, "").symbols.empty());
  }
}

TEST_CASE("syntax errors are reported and the other symbols kept") {
  const Outline outline = built_in().outline("a.py", "def a(): pass\n= = 1\ndef b(): pass\n");
  CHECK(outline.symbols.size() == 2);
  CHECK(says(outline, "from line 2"));
}

TEST_CASE("deep nesting is outlined to the bottom") {
  const size_t depth = 20000;
  const Outline classes = built_in().outline("A.java", test::repeated("class A {\n", depth) +
                                                           test::repeated("}\n", depth));
  REQUIRE(classes.symbols.size() == depth);
  CHECK(classes.symbols.back().end_line == depth + 1);
  const Outline calls = built_in().outline("a.js", test::repeated("f(", depth) + "require('x')" +
                                                       test::repeated(")", depth));
  CHECK(printed(calls) == "language javascript\nimport x\n");
}

TEST_CASE("markup that never closes leaves a component its script", "[fault15]") {
  const std::string script = "<script>function f() {}</script>";
  for (const char* path : {"a.svelte", "a.astro"}) {
    CHECK(built_in().outline(path, test::repeated("{", 300'000) + script).symbols.size() == 1);
  }
  CHECK(built_in().outline("a.vue", "<template><input v-pre></template>" + script).symbols.size() ==
        1);
  CHECK(says(built_in().outline("a.vue", "<script lang='coffee'>f = -> 1</script>"), "`coffee`"));
}

TEST_CASE("a file without a grammar or over the size limit says so") {
  CHECK_FALSE(built_in().covers("a.xyz"));
  CHECK(says(built_in().outline("a.xyz", "x = 1"), "no grammar"));
  CHECK(says(built_in().outline("a.py", std::string(syntax::source_size_limit + 1, ' ')), "4 MiB"));
}

TEST_CASE("threads share the loading of a grammar") {
  const Languages languages({built_in_folder()}, parse_toml);
  languages.parse_all();
  std::vector<std::string> results(4);
  {
    std::vector<std::jthread> threads;
    for (std::string& result : results) {
      threads.emplace_back([&] { result = printed(languages.outline("a.py", "def f(): pass")); });
    }
  }
  CHECK(results == std::vector<std::string>(4, "language python\n1-1 fn f\n"));
}

TEST_CASE("a description can be like another") {
  const test::Project user;
  const std::string before = with_those_of(user).stamp();
  CHECK(before == with_those_of(user).stamp());
  user.write("bazel.toml", "like = 'python'\ngrammar = 'python'\nextensions = ['.BZL']\n");
  CHECK(printed(with_those_of(user).outline("a.bzl", "def f(): pass")) ==
        "language bazel\n1-1 fn f\n");
  CHECK(before != with_those_of(user).stamp());
}

TEST_CASE("a broken description or grammar is a problem of its files") {
  const auto [description, cause] = GENERATE(table<std::string, std::string>({
      {"extensions = [", "is ignored"},
      {"extensions = 3", "must be a list of strings"},
      {"extensions = 'x'\nentre = []", "unknown key `entre`"},
      {"extensions = 'x'\nlike = 'nothing'", "nothing.toml"},
      {"extensions = 'x'\ndefine = [{ node = 'a', kind = 'thing' }]", "`kind` must be"},
      {"extensions = 'x'\nrepairs = ['all']", "unknown repair `all`"},
      {"extensions = 'x'", test::library("mine") + " is missing"},
      {"extensions = 'x'\ngrammar = 'junk'", "cannot load the grammar"},
      {"extensions = 'x'\ngrammar = 'go'\nfunction = 'other'", "cannot load the grammar"},
      {"extensions = 'x'\ngrammar = 'go'\nenter = ['nothing']", "no node type `nothing`"},
      {"extensions = 'x'\ngrammar = 'go'\nunwrap = { block = 'nil' }", "no field `nil`"},
  }));
  const test::Project user({{"mine.toml", description}, {test::library("junk"), "no library"}});
  const Languages languages = with_those_of(user);
  const Outline outline = languages.outline("a.x", "x");
  INFO(outline.problem);
  CHECK(says(outline, cause));
  CHECK(says(outline, "mine.toml"));
  CHECK(printed(languages.outline("a.py", "def f(): pass")) == "language python\n1-1 fn f\n");
}

TEST_CASE("a broken replacement leaves the built-in language working") {
  const test::Project user;
  user.write("python.toml", "extensions = [");
  const Outline outline = with_those_of(user).outline("a.py", "def f(): pass");
  CHECK(outline.symbols.size() == 1);
  CHECK(says(outline, "python.toml is ignored"));
  user.write("typescript.toml", "extensions = [");
  CHECK(with_those_of(user).outline("a.tsx", "class A {}").symbols.size() == 1);
}
