// The languages whose files can be outlined. docs/languages.md describes them.
#pragma once

#include "lib/syntax/outline.hpp"

#include <openwolf/host.hpp>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::syntax {

inline constexpr size_t source_size_limit = 8U << 20U;

class Languages {
public:
  // Reads the descriptions in ~/.openwolf/languages/, then those in languages/ of the plugin's
  // folder. Loads no grammar. A broken description becomes the `problem` of the files it concerns.
  explicit Languages(Host host);
  // An earlier folder takes precedence.
  Languages(const std::vector<std::string>& folders,
            const std::function<Json(std::string_view)>& parse_toml);

  bool covers(std::string_view path) const;
  // Changes when a description or a grammar does.
  std::string stamp() const;
  // For any thread: never calls the host. Loads the grammar when it is first needed.
  Outline outline(std::string_view path, std::string_view text) const;

private:
  struct Catalogue;
  std::shared_ptr<const Catalogue> catalogue_;
};

} // namespace wolf::syntax
