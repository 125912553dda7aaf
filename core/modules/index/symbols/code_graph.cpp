#include "modules/index/symbols/code_graph.hpp"

#include "modules/index/symbols/given_paths.hpp"
#include "modules/index/symbols/manifests.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::symbols {
namespace {

using facts::Kind;

// Drops those that pass the test, unless that is all of them.
void drop_if_others(references::Refs& refs, const auto& test) {
  if (!std::ranges::all_of(refs, test)) {
    std::erase_if(refs, test);
  }
}

// Whether `qualifier` is its class, or its module, package or folder.
bool lies_in(Ref definition, const std::string& qualifier) {
  const std::string container = definition.container();
  const std::string_view path = definition.unit->path;
  const auto is_end_of = [&](std::string_view outer) {
    return ("." + text::replace_all(outer, "/", ".") + (container.empty() ? "" : "." + container))
        .ends_with("." + qualifier);
  };
  return is_end_of(path.substr(0, path.rfind('.'))) || is_end_of(platform::parent_of(path)) ||
         is_end_of(definition.unit->whole().name());
}

IndexedFiles files_with(const Index& index, const Source* earlier) {
  IndexedFiles files = index.files();
  if (earlier != nullptr) {
    const auto place = std::ranges::lower_bound(files, earlier->path, {}, &IndexedFile::path);
    if (place == files.end() || place->path != earlier->path) {
      files.insert(place, {0, earlier->path, "", earlier->language});
    }
  }
  return files;
}

} // namespace

CodeGraph::CodeGraph(const Index& index, const Source* earlier)
    : index_(index), earlier_(earlier), files_(files_with(index, earlier)),
      paths_(paths_of(files_)), project_(*this), search_(project_) {
  std::unordered_map<int64_t, std::string> by_id = index.mentions();
  for (const IndexedFile& file : files_) {
    if (earlier != nullptr && earlier->path == file.path) {
      by_id[file.id] = earlier->facts.mentions;
    }
    mentions_.push_back(std::move(by_id[file.id]));
  }
}

std::string CodeGraph::facts(size_t file) const {
  return earlier_ != nullptr && earlier_->path == paths_[file] ? earlier_->facts.facts
                                                               : index_.facts(files_[file]);
}

FileIds CodeGraph::imported(size_t importer, std::string_view module) const {
  if (!resolver_) {
    resolver_.emplace(paths_);
    for (const IndexedFile& file : files_) {
      for (const syntax::Import& name :
           is_manifest(file.path) ? index_.imports(file) : std::vector<syntax::Import>()) {
        resolver_->declare(file.path, name);
      }
    }
  }
  return resolver_->resolve(importer, files_[importer].language, {std::string(module), {}});
}

references::Refs CodeGraph::named(std::string_view name) {
  const bool is_call = name.size() > 2 && name.ends_with("()") && !name.ends_with("operator()");
  name.remove_suffix(is_call ? 2 : 0);
  references::Refs found = search_.definitions(name);
  const std::string dotted = text::replace_all(name, "::", ".");
  // A private member's name starts with # in JavaScript.
  const size_t dot = dotted.rfind('.') != std::string::npos ? dotted.rfind('.') : dotted.rfind('#');
  if (found.empty() && dot != std::string::npos) {
    const std::string qualifier = dotted.substr(0, dot);
    const std::string member = dotted.substr(dot + 1);
    found = search_.definitions(member);
    std::erase_if(found, [&](Ref each) { return !lies_in(each, qualifier); });
    for (const Ref type : found.empty() ? named(qualifier) : references::Refs()) {
      if (references::is_type(type->kind)) {
        std::ranges::copy(search_.inherited(type, member), std::back_inserter(found));
      }
    }
  } else {
    drop_if_others(found, [](Ref each) { return each->has(facts::constructor); });
  }
  drop_if_others(found, [](Ref each) {
    return each->kind == Kind::variable && each.parent()->name == 0 && each.is_member();
  });
  return found;
}

Ref CodeGraph::at_line(const Workspace& workspace, const std::string& path, int64_t line) {
  const references::Unit* unit = project_.unit(path);
  std::string starting; // An outline's range starts at a decorator or an `export`.
  for (const Definition& each : workspace.outline(path).definitions) {
    starting = each.start_line == line && starting.empty() ? each.name : starting;
  }
  Ref best;
  const auto rank = [&](Ref each) {
    const bool is_named = each.name() == starting && each->line >= line;
    return std::tuple(each->line == line, is_named, each->kind != Kind::variable,
                      each->line == line || is_named ? -int64_t{each.id} : int64_t{each.id});
  };
  for (facts::Id id = 1; unit != nullptr && id < unit->declarations.size(); ++id) {
    const Ref each = unit->at(id);
    const bool holds = each->first_line <= line && line <= each->last_line;
    if (facts::is_definition(unit->declarations[id]) && each->kind != Kind::space &&
        (holds || std::get<1>(rank(each))) && (!best || rank(each) > rank(best))) {
      best = each;
    }
  }
  if (!best) {
    throw Error(text::format("{}:{} is in no definition; `openwolf find --file {}` lists them",
                             path, line, path));
  }
  return best;
}

references::Refs CodeGraph::targets(const Workspace& workspace, const std::string& target) {
  const size_t colon = target.rfind(':');
  int64_t line = 0;
  if (colon != std::string::npos) {
    std::from_chars(target.data() + colon + 1, target.data() + target.size(), line);
  }
  if (line <= 0) {
    return named(target);
  }
  if (const size_t before = target.find_last_not_of("0123456789", colon - 1);
      before < colon - 1 && target[before] == ':') {
    return targets(workspace, target.substr(0, colon)); // A compiler adds the column.
  }
  return search_.with_twins(
      at_line(workspace, indexed_path(workspace, target.substr(0, colon)), line));
}

references::Hits uses_of_removed(CodeGraph& earlier, CodeGraph& now, const std::string& path,
                                 std::string_view name) {
  const references::Unit* before = earlier.project().unit(path);
  const references::Unit* after = now.project().unit(path);
  const references::Refs kept = after != nullptr ? after->named(name) : references::Refs();
  references::Refs gone;
  for (const Ref each : before != nullptr ? before->named(name) : references::Refs()) {
    const auto is_it = [&](Ref other) {
      return other->kind == each->kind && other.container() == each.container();
    };
    if (facts::is_definition(before->declarations[each.id]) && std::ranges::none_of(kept, is_it)) {
      std::ranges::copy(earlier.search().with_twins(each), std::back_inserter(gone));
    }
  }
  references::Hits hits = earlier.search().uses_of(gone, false);
  std::erase_if(hits, [&](const references::Hit& hit) { return hit.unit == before; });
  for (references::Hit& hit : hits) {
    hit.unit = now.project().unit(hit.unit->path);
    hit.holder = hit.holder ? hit.unit->at(hit.holder.id) : Ref();
    hit.target = {};
  }
  return hits;
}

Place place_of(Ref definition) {
  return {.path = std::string(definition.unit->path),
          .line = definition->line,
          .symbol = std::string(definition.name()),
          .container = definition.container()};
}

} // namespace wolf::symbols
