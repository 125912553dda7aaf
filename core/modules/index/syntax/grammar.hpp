// A grammar library, loaded and checked against its description.
#pragma once

#include "modules/index/syntax/description.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <tree_sitter/api.h>
#include <vector>

namespace wolf::syntax {

// What the description says about one node type.
struct Role {
  bool enter = false;
  bool wrapper = false;
  bool prefix = false;
  std::vector<const DefineRule*> definitions;
  std::vector<const ImportRule*> imports;
};

using Tree = std::unique_ptr<TSTree, void (*)(TSTree*)>;

class Grammar {
public:
  // Throws Error. The description must outlive the grammar.
  Grammar(const std::string& library, const Description& description);

  const Description& description() const { return description_; }
  const Role& role_of(TSNode node) const;
  // Throws Error when it takes too long.
  Tree parse(std::string_view source) const;

private:
  Role& role_named(const std::string& type);
  void check(const std::vector<Selector>& selectors);

  const Description& description_;
  const TSLanguage* language_;
  std::vector<Role> roles_;
  Role error_role_;
};

} // namespace wolf::syntax
