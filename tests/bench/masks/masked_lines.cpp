// Usage: masked_lines < PATHS
// Prints "KIND<tab>PATH:LINE<tab>TEXT" for each line of those files that the filter would mask, and
// then "KIND<tab>LINES<tab>BYTES<tab>SECONDS" with "total " before each kind.
#include "modules/privacy/secrets.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

using namespace wolf;

namespace {

struct Kind {
  std::string_view name;
  privacy::Source source;
  std::clock_t spent = 0;
};

void print_masked(Kind& kind, const std::string& path, std::string_view content) {
  const std::clock_t started = std::clock();
  const std::vector<privacy::Secret> secrets = privacy::find_secrets(content, kind.source);
  kind.spent += std::clock() - started;
  size_t line_end = 0;
  for (const auto& [span, quote] : secrets) {
    if (span.begin >= line_end) {
      const std::string_view before = content.substr(0, span.begin);
      const size_t start =
          std::max(before.rfind('\n') + 1, span.begin - std::min<size_t>(span.begin, 60));
      line_end = std::min(content.find('\n', span.begin), content.size());
      std::cout << kind.name << '\t' << path << ':' << std::ranges::count(before, '\n') + 1 << '\t'
                << text::one_line(before.substr(start)) << "«" << span.of(content).substr(0, 60)
                << "»\n";
    }
  }
}

} // namespace

int main() {
  std::array kinds = {Kind{"code", privacy::Source::code}, Kind{"output", privacy::Source::program},
                      Kind{"prose", privacy::Source::person}};
  int64_t lines = 0;
  size_t bytes = 0;
  for (std::string path; std::getline(std::cin, path);) {
    std::ostringstream file;
    file << std::ifstream(path).rdbuf();
    const std::string content = file.str();
    lines += std::ranges::count(content, '\n');
    bytes += content.size();
    for (Kind& kind : kinds) {
      print_masked(kind, path, content);
    }
  }
  for (const Kind& kind : kinds) {
    std::cout << "total " << kind.name << '\t' << lines << '\t' << bytes << '\t'
              << static_cast<double>(kind.spent) / CLOCKS_PER_SEC << '\n';
  }
}
