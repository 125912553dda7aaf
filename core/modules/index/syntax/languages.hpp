// The languages whose files can be outlined. docs/index.md describes them.
#pragma once

#include "modules/index/syntax/outline.hpp"

#include <openwolf/host.hpp>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::syntax {

// A syntax tree takes some forty times the size of its text.
inline constexpr size_t source_size_limit = 4U << 20U;

using ParseToml = std::function<Json(std::string_view)>;

class Catalogue;

class Languages {
public:
  // Finds the descriptions in ~/.openwolf/languages/, then those in languages/ of the plugin's
  // folder. Loads no grammar. A broken description becomes the `problem` of the files it concerns.
  explicit Languages(Host host);
  // An earlier folder takes precedence, and the last holds the built-in languages.
  Languages(std::vector<std::string> folders, ParseToml parse_toml);

  // Until this is called, a description is parsed by the host when it is first needed. Afterwards
  // nothing calls the host, and any thread may use the object.
  void prepare_for_threads() const;

  bool covers(std::string_view path) const;
  // Changes when a description or a grammar does.
  std::string stamp() const;
  // Loads the grammar when it is first needed.
  Outline outline(std::string_view path, std::string_view text) const;

private:
  std::shared_ptr<Catalogue> catalogue_;
};

} // namespace wolf::syntax
