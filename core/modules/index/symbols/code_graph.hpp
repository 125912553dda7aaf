// The index as it stands, ready for questions about references.
#pragma once

#include "modules/index/references/search.hpp"
#include "modules/index/symbols/resolver.hpp"
#include "modules/index/symbols/workspace.hpp"

namespace wolf::symbols {

using references::Ref;

class CodeGraph final : private references::Sources {
public:
  // With `earlier`, that file is as it was then.
  explicit CodeGraph(const Index& index, const Source* earlier = nullptr);

  references::Project& project() { return project_; }
  references::Search& search() { return search_; }
  const IndexedFiles& files() const { return files_; }
  bool has_facts(size_t file) const { return !mentions(file).empty(); }

  // The definitions that a name, Class.method or PATH:LINE stands for, with their twins. Throws
  // Error for a place where there is none.
  references::Refs targets(const Workspace& workspace, const std::string& target);

private:
  const Paths& paths() const override { return paths_; }
  std::string_view mentions(size_t file) const override { return mentions_[file]; }
  std::string facts(size_t file) const override;
  FileIds imported(size_t importer, std::string_view module) const override;

  references::Refs named(std::string_view name);
  Ref at_line(const Workspace& workspace, const std::string& path, int64_t line);

  const Index& index_;
  const Source* earlier_;
  IndexedFiles files_;
  Paths paths_;
  std::vector<std::string> mentions_;
  mutable std::optional<Resolver> resolver_;
  references::Project project_;
  references::Search search_;
};

// The uses, in other files, of the definitions with that name which `earlier` has at `path` and
// `now` lacks. The hits are in `now`, and have no target.
references::Hits uses_of_removed(CodeGraph& earlier, CodeGraph& now, const std::string& path,
                                 std::string_view name);

Place place_of(Ref definition);
// "Cart.total"; empty for the top level of a file.
std::string full_name(const auto& place) {
  return place.container.empty() ? place.symbol : place.container + "." + place.symbol;
}

} // namespace wolf::symbols
