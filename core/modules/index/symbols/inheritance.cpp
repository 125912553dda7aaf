#include "modules/index/symbols/inheritance.hpp"

#include "modules/index/symbols/manifests.hpp"
#include "modules/index/symbols/query.hpp"
#include "modules/index/symbols/resolver.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <set>

namespace wolf::symbols {
namespace {

constexpr size_t most_heirs = 20;
constexpr size_t most_ancestors = 100;
constexpr int most_import_steps = 4; // A base may come through a package's index files.

struct Located {
  IndexedFile file;
  Definition definition;

  bool operator==(const Located& other) const {
    return file.id == other.file.id && definition == other.definition;
  }
};
using Places = std::vector<Located>;

bool is_type(const Definition& definition) {
  return definition.kind == "class" || definition.kind == "type";
}

class Lineage {
public:
  explicit Lineage(const Index& index) : index_(index) {}

  // In any letter case.
  const Places& named(std::string_view name) {
    const auto [entry, is_new] = by_name_.try_emplace(text::lower(name));
    for (const IndexedFile& file : is_new ? index_.files_with_key(key_of(name)) : IndexedFiles()) {
      for (Definition& definition : index_.source(file).definitions) {
        if (text::equals_ignoring_case(definition.name, name)) {
          entry->second.push_back({file, std::move(definition)});
        }
      }
    }
    return entry->second;
  }

  // Depth first, but a class that is reached twice comes after all that extend it, as in Python.
  Places ancestors_of(const Located& type) {
    Places ancestors;
    Places pending = bases_of(type);
    for (size_t steps = 0; !pending.empty() && steps < most_ancestors; ++steps) {
      const Located next = pending.front();
      pending.erase(pending.begin());
      std::erase(ancestors, next);
      ancestors.push_back(next);
      const Places bases = bases_of(next);
      pending.insert(pending.begin(), bases.begin(), bases.end());
    }
    return ancestors;
  }

  Places members_of(const Located& type, std::string_view name) {
    Places members = named(name);
    std::erase_if(members, [&](const Located& each) {
      const std::string& language = type.file.language;
      // In these a method need not be in the file of its type.
      const bool may_belong =
          each.file.id == type.file.id ||
          (each.file.language == language && text::is_listed(language, "cpp csharp ruby swift")) ||
          (language == "go" && are_neighbours(each.file, type.file));
      return !may_belong || each.definition.container != type.definition.full_name();
    });
    return members;
  }

private:
  static bool are_neighbours(const IndexedFile& one, const IndexedFile& other) {
    return one.language == other.language &&
           platform::parent_of(one.path) == platform::parent_of(other.path);
  }

  Places bases_of(const Located& type) {
    Places bases;
    for (const std::string_view name : text::split(type.definition.bases, ' ')) {
      Places candidates = name.empty() ? Places() : named(name);
      std::erase_if(candidates, [&](const Located& each) {
        return !is_type(each.definition) || each.definition.name != name || each == type;
      });
      if (const Places nearest = nearest_to(type.file, candidates); nearest.size() == 1) {
        bases.push_back(nearest.front());
      }
    }
    return bases;
  }

  Places nearest_to(const IndexedFile& file, const Places& candidates) {
    Places found;
    const auto keep = [&](const auto& test) {
      std::ranges::copy_if(candidates, std::back_inserter(found),
                           [&](const Located& each) { return test(each.file); });
      return !found.empty();
    };
    const bool sees_package = text::is_listed(file.language, "go java kotlin csharp swift scala");
    if (candidates.empty() || keep([&](const IndexedFile& each) { return each.id == file.id; }) ||
        (sees_package &&
         keep([&](const IndexedFile& each) { return are_neighbours(each, file); }))) {
      return found;
    }
    std::set<std::string> reached{file.path};
    for (int step = 0; step < most_import_steps; ++step) {
      reached = imported_by(reached);
      if (keep([&](const IndexedFile& each) { return reached.contains(each.path); })) {
        return found;
      }
    }
    // In these a class can be used without any import that leads to its file.
    keep([&](const IndexedFile& each) {
      return each.language == file.language &&
             text::is_listed(file.language, "cpp csharp ruby php swift scala");
    });
    return found;
  }

  std::set<std::string> imported_by(const std::set<std::string>& importers) {
    if (!resolver_) {
      files_ = index_.files();
      paths_ = paths_of(files_);
      resolver_.emplace(paths_);
      for (const IndexedFile& file : files_) {
        for (const syntax::Import& name :
             is_manifest(file.path) ? index_.imports(file) : std::vector<syntax::Import>()) {
          resolver_->declare(file.path, name);
        }
      }
    }
    std::set<std::string> imported;
    for (const std::string& path : importers) {
      const auto id = static_cast<size_t>(std::ranges::lower_bound(paths_, path) - paths_.begin());
      if (id == paths_.size() || paths_[id] != path) {
        continue;
      }
      for (const syntax::Import& import : index_.imports(files_[id])) {
        for (const size_t target : resolver_->resolve(id, files_[id].language, import)) {
          imported.insert(paths_[target]);
        }
      }
    }
    return imported;
  }

  const Index& index_;
  std::map<std::string, Places> by_name_;
  IndexedFiles files_;
  Paths paths_;
  std::optional<Resolver> resolver_;
};

} // namespace

std::vector<Inherited> inherited_members(const Index& index, std::string_view type,
                                         std::string_view member) {
  Lineage lineage(index);
  Places heirs = lineage.named(type.substr(type.rfind('.') + 1));
  std::erase_if(heirs, [&](const Located& each) {
    return each.definition.bases.empty() ||
           !("." + text::lower(each.definition.full_name())).ends_with("." + std::string(type));
  });
  heirs.resize(heirs.empty() || lineage.named(member).empty() ? 0
                                                              : std::min(heirs.size(), most_heirs));
  const auto has_body = [](const Located& each) { return !each.definition.is_signature; };
  Places listed;
  std::vector<Inherited> inherited;
  for (const Located& heir : heirs) {
    Places nearest;
    for (const Located& ancestor : lineage.ancestors_of(heir)) {
      if (Places members = lineage.members_of(ancestor, member);
          nearest.empty() ||
          (std::ranges::none_of(nearest, has_body) && std::ranges::any_of(members, has_body))) {
        nearest = std::move(members);
      }
    }
    for (const Located& each : nearest) {
      if (std::ranges::find(listed, each) == listed.end()) {
        listed.push_back(each);
        inherited.push_back({heir.definition.name, each.file, each.definition});
      }
    }
  }
  return inherited;
}

} // namespace wolf::symbols
