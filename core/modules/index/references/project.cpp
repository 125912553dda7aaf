#include "modules/index/references/project.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::references {

Refs Ref::children(Kind kind) const {
  Refs found;
  for (Id child = unit->first_child[id]; child != 0; child = unit->next_child[child]) {
    if (unit->declarations[child].kind == kind && !unit->declarations[child].has(facts::local)) {
      found.push_back({unit, child});
    }
  }
  return found;
}

Refs Ref::members(std::string_view named) const {
  Refs found = unit->named(named);
  std::erase_if(found, [&](Ref each) {
    return each->parent != id || each->has(facts::local) || each->kind == Kind::extension ||
           each->kind == Kind::parameter || each->kind == Kind::type_parameter;
  });
  return found;
}

bool Ref::is_member() const {
  const Kind around = parent()->kind;
  return !(*this)->has(facts::local) && (around == Kind::shape || around == Kind::interface ||
                                         around == Kind::object || around == Kind::extension);
}

std::string Ref::container() const {
  std::string joined;
  for (Ref inner = *this; inner.parent() && inner.parent()->kind != Kind::file;) {
    inner = inner.parent();
    std::string_view part = inner.name();
    // An object or a class without a name goes by that of the variable declared just before it.
    for (Id before = inner.id - 1;
         part.empty() && inner->kind != Kind::function && before > 1 && before + 20 > inner.id;
         --before) {
      const Ref holder = unit->at(before);
      if (holder->kind == Kind::variable && holder->parent == inner->parent &&
          holder->last_line >= inner->last_line) {
        part = holder.name();
      }
    }
    if (!part.empty() && !(inner->kind == Kind::space && family() == Family::java)) {
      joined = std::string(part) + (joined.empty() ? "" : ".") + joined;
    }
  }
  return joined;
}

bool Ref::operator<(const Ref& other) const {
  const auto place = [](const Ref& ref) {
    return std::pair(ref.unit ? ref.unit->file : 0, ref.id);
  };
  return place(*this) < place(other);
}

Unit::Unit(size_t position, std::string_view its_path, std::string packed)
    : file(position), path(its_path), bytes(std::move(packed)) {
  static_cast<facts::Facts&>(*this) = facts::unpack(bytes);
  first_named.resize(words.size());
  next_named.resize(declarations.size());
  first_child.resize(declarations.size());
  next_child.resize(declarations.size());
  for (auto id = static_cast<Id>(declarations.size() - 1); id > facts::whole_file; --id) {
    next_named[id] = std::exchange(first_named[declarations[id].name], id);
    next_child[id] = std::exchange(first_child[declarations[id].parent], id);
  }
}

Id Unit::word(std::string_view text) const {
  const auto found = std::ranges::find(words, text);
  return found == words.end() ? 0 : static_cast<Id>(found - words.begin());
}

Refs Unit::named(std::string_view text) const {
  Refs found;
  const Id its_word = word(text);
  for (Id id = its_word == 0 ? 0 : first_named[its_word]; id != 0; id = next_named[id]) {
    found.push_back(at(id));
  }
  return found;
}

std::vector<Id> Unit::items(Id list) const {
  std::vector<Id> found;
  for (; terms[list].op == Op::list; list = terms[list].second) {
    found.push_back(terms[list].first);
  }
  return found;
}

std::string_view Unit::name_in(Id term) const {
  const auto [op, first, second] = terms[term];
  return op == Op::name       ? words[first]
         : op == Op::member   ? words[second]
         : op == Op::declared ? at(first).name()
                              : "";
}

const Unit* Project::unit(size_t file) {
  if (!units_[file] && !sources_.mentions(file).empty()) {
    if (std::string packed = sources_.facts(file); !packed.empty()) {
      units_[file] = std::make_unique<Unit>(file, sources_.paths()[file], std::move(packed));
    }
  }
  return units_[file].get();
}

const Unit* Project::unit(std::string_view path) {
  const std::vector<std::string>& paths = sources_.paths();
  const auto found = std::ranges::lower_bound(paths, path, std::less<>());
  return found != paths.end() && *found == path ? unit(static_cast<size_t>(found - paths.begin()))
                                                : nullptr;
}

std::vector<size_t> Project::files_that_mention(uint32_t hash, facts::Mention how) const {
  std::vector<size_t> files;
  for (size_t file = 0; file < units_.size(); ++file) {
    if (facts::mentions(sources_.mentions(file), hash, how)) {
      files.push_back(file);
    }
  }
  return files;
}

std::vector<size_t> Project::files_that_declare(std::string_view name,
                                                std::string_view folder) const {
  const std::vector<std::string>& paths = sources_.paths();
  const std::string start = folder.empty() ? "" : std::string(folder) + "/";
  const uint32_t hash = facts::hash_of(name);
  std::vector<size_t> files;
  for (auto path = std::ranges::lower_bound(paths, start);
       path != paths.end() && path->starts_with(start); ++path) {
    const auto file = static_cast<size_t>(path - paths.begin());
    if (path->find('/', start.size()) == std::string::npos &&
        facts::mentions(sources_.mentions(file), hash, facts::Mention::declared)) {
      files.push_back(file);
    }
  }
  return files;
}

const Refs& Project::declaring(std::string_view name, Family family) {
  const auto [known, is_new] = declaring_.try_emplace({std::string(name), family});
  for (const size_t file :
       is_new ? files_that_mention(name, facts::Mention::declared) : std::vector<size_t>()) {
    const Unit* other = unit(file);
    for (const Ref each :
         other != nullptr && other->family == family ? other->named(name) : Refs()) {
      if (facts::is_definition(*each.operator->()) || each->kind == Kind::extension) {
        known->second.push_back(each);
      }
    }
  }
  return known->second;
}

const std::vector<size_t>& Project::imported(const Unit& importer, std::string_view module) {
  const auto [known, is_new] = imported_.try_emplace({importer.file, std::string(module)});
  if (is_new) {
    known->second = sources_.imported(importer.file, module);
  }
  return known->second;
}

bool Project::has_path(std::string_view path) const {
  return std::ranges::binary_search(sources_.paths(), path, std::less<>());
}

bool Project::has_path_part(std::string_view name) {
  const auto [known, is_new] = path_parts_.try_emplace(std::string(name));
  if (is_new && !name.empty()) {
    known->second = std::ranges::any_of(sources_.paths(), [&](std::string_view path) {
      for (size_t at = path.find(name); at != std::string_view::npos;
           at = path.find(name, at + 1)) {
        const std::string_view rest = path.substr(at + name.size());
        if ((at == 0 || path[at - 1] == '/') && (rest.starts_with('/') || rest == ".py")) {
          return true;
        }
      }
      return false;
    });
  }
  return known->second;
}

} // namespace wolf::references
