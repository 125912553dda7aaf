#include "modules/index/symbols/manifests.hpp"

#include "modules/index/symbols/script_manifests.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

std::string first_word(std::string_view text) {
  const size_t start = std::min(text.find_first_not_of(" \t=\"'"), text.size());
  return std::string(text.substr(start, text.find_first_of(" \t\"'", start) - start));
}

std::string package_name(std::string_view path, std::string_view content) {
  bool in_package = false;
  for (const std::string_view raw : text::lines(content)) {
    const std::string_view line = text::trim(raw);
    in_package = line.starts_with('[') ? line.starts_with("[package]") : in_package;
    if (path.ends_with(".mod") && first_word(line) == "module") {
      return first_word(line.substr(6));
    }
    if (in_package && line.substr(0, line.find_first_of(" \t=")) == "name") {
      return text::replace_all(first_word(line.substr(4)), "-", "_");
    }
  }
  return "";
}

} // namespace

bool is_manifest(std::string_view path) {
  const std::string_view name = platform::file_name_of(path);
  return name == "go.mod" || name == "Cargo.toml" || is_script_manifest(path);
}

std::vector<syntax::Import> declared_names(std::string_view path, std::string_view content) {
  return is_script_manifest(path) ? script_declarations(path, content)
                                  : std::vector<syntax::Import>{{package_name(path, content), {}}};
}

} // namespace wolf::symbols
