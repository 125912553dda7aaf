#include "modules/index/symbols/record.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <charconv>

namespace wolf::symbols {
namespace {

std::string_view take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find('\t'));
  line.remove_prefix(std::min(line.size(), field.size() + 1));
  return field;
}

int64_t take_number(std::string_view& line) {
  const std::string_view field = take_field(line);
  int64_t number = 0;
  std::from_chars(field.data(), field.data() + field.size(), number);
  return number;
}

} // namespace

std::string pack(const std::vector<Definition>& definitions) {
  std::string packed;
  for (const auto& [name, container, kind, start_line, end_line, tokens] : definitions) {
    packed += text::format("{}\t{}\t{}\t{}\t{}\t{}\n", name, container, kind, start_line, end_line,
                           tokens);
  }
  return packed;
}

std::string pack(const std::vector<syntax::Import>& imports) {
  std::string packed;
  for (const auto& [target, names] : imports) {
    packed.append(target).append("\t").append(text::join(names, "\t")).append("\n");
  }
  return packed;
}

std::vector<Definition> unpack_definitions(std::string_view packed) {
  std::vector<Definition> definitions;
  for (std::string_view line : text::lines(packed)) {
    definitions.push_back({std::string(take_field(line)), std::string(take_field(line)),
                           std::string(take_field(line)), take_number(line), take_number(line),
                           take_number(line)});
  }
  return definitions;
}

std::vector<syntax::Import> unpack_imports(std::string_view packed) {
  std::vector<syntax::Import> imports;
  for (std::string_view line : text::lines(packed)) {
    imports.push_back({std::string(take_field(line)), {}});
    while (!line.empty()) {
      imports.back().names.emplace_back(take_field(line));
    }
  }
  return imports;
}

Outline::Symbol as_symbol(const Definition& definition) {
  return {.symbol = definition.name,
          .container = definition.container,
          .kind = definition.kind,
          .startLine = definition.start_line,
          .endLine = definition.end_line,
          .tokens = definition.tokens};
}

std::vector<Definition> top_level(const std::vector<Definition>& definitions) {
  std::vector<Definition> outer;
  for (const Definition& definition : definitions) {
    if (definition.kind != "const" && definition.kind != "section" &&
        (outer.empty() || definition.end_line > outer.back().end_line)) {
      outer.push_back(definition);
    }
  }
  return outer;
}

} // namespace wolf::symbols
