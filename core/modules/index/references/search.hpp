// The uses of definitions, and what definitions use.
#pragma once

#include "modules/index/references/resolver.hpp"

namespace wolf::references {

struct Hit {
  const Unit* unit = nullptr;
  uint32_t line = 0;
  Ref holder{}; // None outside all definitions.
  Ref target{};
  bool is_sure = false;
  bool is_call = false;
  bool is_import = false;
  bool is_declaration = false; // Of an override or a prototype.
};
using Hits = std::vector<Hit>;

// An operator, or a method that the language itself calls, as Python does `__eq__`.
bool is_called_unnamed(Ref definition);

class Search {
public:
  explicit Search(Project& project) : project_(project), resolver_(project) {}

  // In the order of the paths.
  Refs definitions(std::string_view name);
  // With the overloads, prototypes and accessors that make one definition with it.
  Refs with_twins(Ref definition);
  // The definitions that a type inherits under that name.
  Refs inherited(Ref type, std::string_view name);

  // Every place that names one of the targets. `with_related` adds the members that must keep their
  // name with it.
  Hits uses_of(const Refs& targets, bool with_related);
  Hits calls_in(Ref holder);
  // The uses of `name` that would surely lead to the file, if it were there and still defined that.
  Hits left_behind(std::string_view path, Family family, std::string_view name);
  // The uses of `name` in the file that lead nowhere.
  Hits unresolved_in(const Unit& unit, std::string_view name);

private:
  enum class Verdict : uint8_t { no, possible, sure };
  struct Wanted {
    std::string_view name;
    const Unit* only_in = nullptr;
    bool is_own_name = true; // Not one that an import or a variable has given it.
  };
  using Judged = std::pair<Verdict, Ref>;

  void search_file(const Unit& unit, const Wanted& wanted, const Refs& targets,
                   std::vector<Wanted>& names, Hits& hits);
  void add_aliases(const Unit& unit, const Wanted& wanted, const Refs& targets,
                   std::vector<Wanted>& names);
  void add_related(const Unit& unit, std::string_view name, const Refs& targets, Hits& hits);
  Judged judge(const Unit& unit, const facts::Use& use, const Refs& targets, bool is_own_name);
  Judged judge(const Meaning& meaning, const Refs& targets, bool is_own_name, int depth = 0);
  bool is_in_doubt(const Meaning& meaning, Ref target);
  Verdict overrides(Ref member, Ref base);
  bool is_embedded(Ref type);
  std::string_view loose_name(uint32_t hash);

  Project& project_;
  Resolver resolver_;
  std::map<Ref, bool> embedded_;
};

} // namespace wolf::references
