#include "modules/index/facts/read.hpp"

#include "modules/index/facts/readers.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::facts {
namespace {

class OutlineReader final : public Builder {
public:
  OutlineReader(const Tree& tree, const std::vector<syntax::Symbol>& symbols)
      : Builder(Family::by_name, tree), tree_(tree), symbols_(symbols) {}

private:
  Id read(Node /*root*/) override {
    Ids open;
    for (const syntax::Symbol& symbol : symbols_) {
      while (!open.empty() && declared(open.back()).end <= symbol.start_byte) {
        open.pop_back();
      }
      Id parent = open.empty() ? whole_file : open.back();
      if (open.empty() && !symbol.container.empty()) {
        parent = declare_in(parent, Kind::extension, word(symbol.container), {}, {});
      }
      const Kind kind = text::is_listed(symbol.kind, "fn method") ? Kind::function
                        : symbol.kind == "class"                  ? Kind::shape
                        : symbol.kind == "type"                   ? Kind::interface
                                                                  : Kind::variable;
      const Node named = name_of(symbol);
      skip(named);
      const bool makes =
          parent != whole_file && text::is_listed(symbol.name, "__construct initialize");
      open.push_back(
          declare_in(parent, kind, word(symbol.name), named, {}, makes ? constructor : 0));
      Draft::Declared& added = declared(open.back());
      added.first_line = symbol.start_line;
      added.last_line = symbol.end_line;
      added.line = std::max(added.line, added.first_line);
      added.start = static_cast<uint32_t>(symbol.start_byte);
      added.end = static_cast<uint32_t>(symbol.end_byte);
    }
    return 0;
  }

  Node name_of(const syntax::Symbol& symbol) const {
    constexpr int most_nodes = 200;
    auto item = std::ranges::lower_bound(tree_.items, symbol.start_byte, {}, &Tree::Item::start);
    for (int seen = 0;
         item != tree_.items.end() && item->start < symbol.end_byte && seen < most_nodes;
         ++item, ++seen) {
      const Node node(&tree_, static_cast<uint32_t>(item - tree_.items.begin()));
      if (item->may_be_name && node.text() == symbol.name) {
        return node;
      }
    }
    return {};
  }

  const Tree& tree_;
  const std::vector<syntax::Symbol>& symbols_;
};

std::unique_ptr<Builder> reader_for(Family family, const Tree& tree,
                                    const std::vector<syntax::Symbol>& symbols) {
  switch (family) {
  case Family::script:
    return script_reader(tree);
  case Family::python:
    return python_reader(tree);
  case Family::go:
    return go_reader(tree);
  case Family::java:
    return java_reader(tree);
  case Family::csharp:
    return csharp_reader(tree);
  case Family::rust:
    return rust_reader(tree);
  case Family::c:
    return c_reader(tree);
  default:
    return std::make_unique<OutlineReader>(tree, symbols);
  }
}

} // namespace

Family family_of(std::string_view grammar) {
  return text::is_listed(grammar, "javascript typescript tsx vue svelte astro") ? Family::script
         : text::is_listed(grammar, "python notebook")                          ? Family::python
         : grammar == "go"                                                      ? Family::go
         : grammar == "java"                                                    ? Family::java
         : grammar == "csharp"                                                  ? Family::csharp
         : grammar == "rust"                                                    ? Family::rust
         : grammar == "c" || grammar == "cpp"                                   ? Family::c
                                                                                : Family::by_name;
}

Packed read(const syntax::Parsed& parsed, const std::vector<syntax::Symbol>& symbols) {
  const Tree tree(parsed.tree, parsed.source);
  return pack(reader_for(family_of(parsed.grammar), tree, symbols)->run(parsed.original));
}

} // namespace wolf::facts
