#include "modules/index/symbols/manifests.hpp"

#include "util/json/jsonc.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <openwolf/json.hpp>

#include <algorithm>

namespace wolf::symbols {
namespace {

std::string first_word(std::string_view text) {
  const size_t start = std::min(text.find_first_not_of(" \t=\"'"), text.size());
  return std::string(text.substr(start, text.find_first_of(" \t\"'", start) - start));
}

std::string package_name(std::string_view path, std::string_view content) {
  if (path.ends_with(".json")) {
    return Json::parse(content)["name"].string();
  }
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

std::vector<syntax::Import> aliases_in(std::string_view config) {
  const Json options =
      jsonc::value_of(jsonc::parse(config).root.value_or(jsonc::Node()))["compilerOptions"];
  const std::string base = options["baseUrl"].string();
  std::vector<syntax::Import> aliases;
  for (const auto& [pattern, paths] : options["paths"].members()) {
    aliases.push_back({pattern, {}});
    for (const std::string& path : paths.strings()) {
      aliases.back().names.push_back(platform::join_path(base, path));
    }
  }
  if (!base.empty()) {
    aliases.push_back({"*", {platform::join_path(base, "*")}});
  }
  // TypeScript prefers an exact name, then the longest text before the star.
  std::ranges::stable_sort(aliases, std::greater(),
                           [](const syntax::Import& alias) { return alias.target.find('*'); });
  return aliases;
}

} // namespace

bool is_script_config(std::string_view path) {
  const std::string_view name = platform::file_name_of(path);
  return name.ends_with(".json") && (name.starts_with("tsconfig.") || name == "jsconfig.json");
}

bool is_manifest(std::string_view path) {
  const std::string_view name = platform::file_name_of(path);
  return name == "go.mod" || name == "Cargo.toml" || name == "package.json" ||
         is_script_config(name);
}

std::vector<syntax::Import> declared_names(std::string_view path, std::string_view content) {
  return is_script_config(path) ? aliases_in(content)
                                : std::vector<syntax::Import>{{package_name(path, content), {}}};
}

} // namespace wolf::symbols
