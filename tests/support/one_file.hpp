#pragma once

#include "engine/config/toml.hpp"
#include "modules/index/facts/read.hpp"
#include "modules/index/references/search.hpp"
#include "modules/index/syntax/languages.hpp"
#include "support/locations.hpp"

#include <algorithm>

namespace wolf::test {

// A project of one file, which every import leads to.
class OneFile final : public references::Sources {
public:
  OneFile(const std::string& path, std::string_view source) : paths_{path} {
    static const syntax::Languages languages({build_path("lib/openwolf/symbols/languages")},
                                             parse_toml);
    languages.outline(path, source, [&](const syntax::Parsed& parsed, const auto& symbols) {
      packed = facts::read(parsed, symbols);
    });
  }

  const std::vector<std::string>& paths() const override { return paths_; }
  std::string_view mentions(size_t /*file*/) const override { return packed.mentions; }
  std::string facts(size_t /*file*/) const override { return packed.facts; }
  std::vector<size_t> imported(size_t /*importer*/, std::string_view /*module*/) const override {
    return {0};
  }

  // The lines of all hits on all definitions, or on those of that name.
  std::vector<uint32_t> lines_of_uses(std::string_view name = "") const {
    references::Project project(*this);
    references::Search search(project);
    std::vector<uint32_t> lines;
    if (packed.mentions.empty()) {
      return lines;
    }
    const references::Unit& unit = *project.unit(size_t{0});
    for (facts::Id id = 1; id < unit.declarations.size(); ++id) {
      if (facts::is_definition(unit.declarations[id]) &&
          (name.empty() || unit.at(id).name() == name)) {
        for (const auto& hits :
             {search.uses_of(search.with_twins(unit.at(id)), true), search.calls_in(unit.at(id))}) {
          std::ranges::transform(hits, std::back_inserter(lines), &references::Hit::line);
        }
      }
    }
    return lines;
  }

  facts::Packed packed;

private:
  std::vector<std::string> paths_;
};

} // namespace wolf::test
