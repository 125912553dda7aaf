#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <map>
#include <set>

namespace wolf::test {
namespace {

// A file of tests/references: a project, each of whose files starts with a line `=== PATH`. A line
// may end in marks: `@@ def TAG` where a definition is, and `@@ sure TAGS` or `@@ possible TAGS`
// where one is called. With `@@ any TAGS`, it may be either.
struct Marked {
  Project::Files files;
  std::map<std::string, std::string> definitions;
  std::map<std::string, std::set<std::string>> calls;
};

Marked read_marked(const std::string& name) {
  Marked marked;
  std::map<std::string, std::string> contents;
  std::string path;
  int line_number = 0;
  const std::string all = platform::read_file(source_path("tests/references/" + name)).value();
  for (std::string_view line : text::lines(all)) {
    if (line.starts_with("=== ")) {
      path = line.substr(4);
      line_number = 0;
      continue;
    }
    const std::string place = text::format("{}:{}", path, ++line_number);
    for (size_t at = 0; (at = line.rfind("  @@ ")) != std::string_view::npos;
         line = line.substr(0, at)) {
      const std::vector<std::string_view> words = text::split(line.substr(at + 5), ' ');
      for (size_t index = 1; index < words.size(); ++index) {
        if (words[0] == "def") {
          marked.definitions.emplace(words[index], place);
        } else {
          marked.calls[std::string(words[index])].insert(text::format("{} {}", place, words[0]));
        }
      }
    }
    contents[path].append(line).append("\n");
  }
  marked.files = {contents.begin(), contents.end()};
  return marked;
}

} // namespace

TEST_CASE("callers tells sure calls from possible ones in each language", "[references]") {
  const std::string language = GENERATE("typescript", "javascript", "python", "go", "java",
                                        "csharp", "rust", "c", "cpp", "by_name");
  Marked marked = read_marked(language + ".txt");
  const Project project(marked.files);
  project.init();

  REQUIRE_FALSE(marked.definitions.empty());
  for (const auto& [tag, place] : marked.definitions) {
    std::set<std::string> found;
    for (const Json& hit : project.succeed({"callers", place, "--json"}).json()["hits"].items()) {
      const std::string at = text::format("{}:{} ", hit["path"].string(), hit["line"].integer());
      found.insert(at + (marked.calls[tag].contains(at + "any") ? "any"
                         : hit["sure"].boolean()                ? "sure"
                                                                : "possible"));
    }
    INFO(language << ": " << tag);
    CHECK(text::join(found, ", ") == text::join(marked.calls[tag], ", "));
  }
}

} // namespace wolf::test
