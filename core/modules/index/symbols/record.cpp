#include "modules/index/symbols/record.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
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
  for (const Definition& each : definitions) {
    packed += text::format("{}\t{}\t{}\t{}\t{}\t{}", each.name, each.container, each.kind,
                           each.start_line, each.end_line, each.tokens);
    if (each.is_inner || each.is_signature || !each.bases.empty()) {
      packed += text::format("\t{}\t{}\t{}", each.is_inner ? 1 : 0, each.is_signature ? 1 : 0,
                             each.bases);
    }
    packed += '\n';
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
    definitions.push_back(
        {{std::string(take_field(line)), std::string(take_field(line)),
          std::string(take_field(line)), take_number(line), take_number(line), take_number(line)},
         take_number(line) != 0,
         take_number(line) != 0,
         std::string(take_field(line))});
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

Outline::Symbol as_symbol(const anatomy::Definition& definition) {
  return {.symbol = definition.name,
          .container = definition.container,
          .kind = definition.kind,
          .startLine = definition.start_line,
          .endLine = definition.end_line,
          .tokens = definition.tokens};
}

std::vector<anatomy::Definition> outlined(const std::vector<Definition>& definitions) {
  std::vector<anatomy::Definition> major;
  std::ranges::remove_copy_if(definitions, std::back_inserter(major), &Definition::is_minor);
  return major;
}

std::vector<Definition> top_level(const std::vector<Definition>& definitions) {
  std::vector<Definition> outer;
  for (const Definition& definition : definitions) {
    if (!definition.is_minor() && definition.kind != "const" && definition.kind != "section" &&
        (outer.empty() || definition.end_line > outer.back().end_line)) {
      outer.push_back(definition);
    }
  }
  return outer;
}

} // namespace wolf::symbols
