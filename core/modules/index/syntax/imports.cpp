#include "modules/index/syntax/imports.hpp"

#include "util/text/strings.hpp"

namespace wolf::syntax {
namespace {

constexpr size_t target_limit = 1024;

std::string_view unquoted(std::string_view target) {
  const bool is_quoted =
      target.size() >= 2 && std::string_view("\"'`<").find(target[0]) != std::string_view::npos;
  return is_quoted ? target.substr(1, target.size() - 2) : target;
}

std::vector<TSNode> tokens_of(TSNode node) {
  std::vector<TSNode> tokens;
  for (Cursor cursor(node);;) {
    if (!is_comment(cursor.node())) {
      if (cursor.down()) {
        continue;
      }
      tokens.push_back(cursor.node());
    }
    while (!cursor.next()) {
      if (!cursor.up()) {
        return tokens;
      }
    }
  }
}

// a::{self, b as c, d::*} lists a, a::b and a::d.
Words listed_paths(const Nodes& nodes, TSNode node) {
  Words paths;
  std::string path;
  std::vector<size_t> stems{0};
  bool is_alias = false;
  const auto finish = [&] {
    if (path.size() > stems.back() && path.size() <= target_limit) {
      const size_t tail = path.ends_with("::self") ? 6
                          : path.ends_with("::*")  ? 3
                          : path.ends_with("._")   ? 2
                                                   : 0;
      paths.push_back(path.substr(0, path.size() - tail));
    }
    is_alias = false;
  };
  for (const TSNode token : tokens_of(node)) {
    const std::string_view word = nodes.text_of(token);
    if (word == "{") {
      stems.push_back(path.size());
    } else if (word == "," || word == "}" || word == ";") {
      finish();
      if (word == "}" && stems.size() > 1) {
        stems.pop_back();
      }
      path.resize(stems.back());
    } else if (word == "=>") {
      is_alias = true;
    } else if (!ts_node_is_named(token) && !word.empty() && text::is_letter(word[0])) {
      is_alias = is_alias || word == "as"; // No keyword is part of a path.
    } else if (!is_alias) {
      path += word;
    }
  }
  finish();
  return paths;
}

} // namespace

std::vector<Import> imports_of(Nodes& nodes, const ImportRule& rule, TSNode node) {
  Words names;
  if (!rule.names.empty()) {
    for (const TSNode name : nodes.select(node, rule.names)) {
      names.push_back(nodes.name_in(name).name);
    }
  }
  std::vector<Import> imports;
  std::vector<TSNode> targets = nodes.select(node, rule.target);
  if (rule.first && !targets.empty()) {
    targets.resize(1);
  }
  for (const TSNode target : targets) {
    for (const std::string& path :
         rule.lists ? listed_paths(nodes, target) : Words{nodes.name_in(target).name}) {
      if (const std::string_view bare = unquoted(path); !bare.empty()) {
        imports.push_back({(bare.starts_with('.') ? "" : rule.prefix) + std::string(bare), names});
      }
    }
  }
  return imports;
}

} // namespace wolf::syntax
