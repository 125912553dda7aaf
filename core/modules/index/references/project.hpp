// The facts of a project's files, each loaded when a question first leads to it.
#pragma once

#include "modules/index/facts/facts.hpp"

#include <compare>
#include <map>
#include <memory>
#include <unordered_map>
#include <utility>

namespace wolf::references {

using facts::Family;
using facts::Id;
using facts::Kind;
using facts::Op;

// Where the facts come from. A file is its position in `paths`, which is sorted.
class Sources {
public:
  virtual ~Sources() = default;

  virtual const std::vector<std::string>& paths() const = 0;
  // These two are empty for a file without facts.
  virtual std::string_view mentions(size_t file) const = 0;
  virtual std::string facts(size_t file) const = 0;
  virtual std::vector<size_t> imported(size_t importer, std::string_view module) const = 0;
};

struct Unit;

// A declaration in some file.
struct Ref {
  const Unit* unit = nullptr;
  Id id = 0;

  explicit operator bool() const { return id != 0; }
  const facts::Declaration* operator->() const;
  std::string_view name() const;
  Ref parent() const { return {unit, (*this)->parent}; }
  Family family() const;
  std::vector<Ref> children(Kind kind) const;
  // Those that can be named from outside it.
  std::vector<Ref> members(std::string_view named) const;
  // Whether it belongs to a type or an object.
  bool is_member() const;
  // The types, spaces and functions around it, joined by dots.
  std::string container() const;

  bool operator==(const Ref&) const = default;
  bool operator<(const Ref& other) const;
};
using Refs = std::vector<Ref>;

struct Unit : facts::Facts {
  Unit(size_t position, std::string_view its_path, std::string packed);
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  Ref at(Id id) const { return {this, id}; }
  Ref whole() const { return at(facts::whole_file); }
  // 0 if the file does not hold it.
  Id word(std::string_view text) const;
  Refs named(std::string_view text) const;
  std::vector<Id> items(Id list) const;
  // The name that a use of this term is written with; empty for a loose word.
  std::string_view name_in(Id term) const;

  size_t file;
  std::string_view path;
  std::string bytes;
  // Chains through the declarations, in source order.
  std::vector<Id> first_named; // By word.
  std::vector<Id> next_named;
  std::vector<Id> first_child;
  std::vector<Id> next_child;
};

inline const facts::Declaration* Ref::operator->() const { return &unit->declarations[id]; }
inline std::string_view Ref::name() const { return id == 0 ? "" : unit->words[(*this)->name]; }
inline Family Ref::family() const { return unit->family; }

class Project {
public:
  explicit Project(const Sources& sources) : sources_(sources), units_(sources.paths().size()) {}

  // Null for a file without facts.
  const Unit* unit(size_t file);
  const Unit* unit(std::string_view path);
  std::vector<size_t> files_that_mention(uint32_t hash, facts::Mention how) const;
  std::vector<size_t> files_that_mention(std::string_view name, facts::Mention how) const {
    return files_that_mention(facts::hash_of(name), how);
  }
  // Of these, only those directly in `folder`.
  std::vector<size_t> files_that_declare(std::string_view name, std::string_view folder) const;
  // The declarations outside types with that name, and the extensions of types with that name.
  const Refs& declaring(std::string_view name, Family family);
  const std::vector<size_t>& imported(const Unit& importer, std::string_view module);
  bool has_path(std::string_view path) const;
  // Whether a folder, or a Python module, has that name.
  bool has_path_part(std::string_view name);

private:
  const Sources& sources_;
  std::vector<std::unique_ptr<Unit>> units_;
  std::map<std::pair<std::string, Family>, Refs> declaring_;
  std::map<std::pair<size_t, std::string>, std::vector<size_t>> imported_;
  std::map<std::string, bool, std::less<>> path_parts_;
};

} // namespace wolf::references
