#include "engine/project/locations.hpp"
#include "setup/commands.hpp"
#include "setup/plugins/folder.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf {
namespace {

// The host's config keys, and words that never reach a plugin's command.
constexpr std::array<std::string_view, 6> reserved = {"hooks",     "lang", "enabled",
                                                      "auto_init", "hook", "help"};

struct Language {
  std::string_view name;
  std::string_view suffix; // Of its templates' folders.
  std::string_view ignored;
  std::string_view to_test;
};

constexpr std::array<Language, 3> languages = {
    {{"cpp", "", "/build/\n",
      "cmake -S @NAME@ -B @NAME@/build && cmake --build @NAME@/build\n"
      "  ctest --test-dir @NAME@/build"},
     {"python", "-python", "__pycache__/\n", "python3 @NAME@/test_module.py"},
     {"js", "-js", "/node_modules/\n", "node --test @NAME@/module.test.mjs"}}};

const Language& language_for(const std::string& kind, std::string_view name) {
  const auto* found = std::ranges::find(languages, name, &Language::name);
  if (found == languages.end() || (found != languages.begin() && kind != "module")) {
    throw Error(
        text::format("there is no {} in {}; leave out --lang to get one in C++", kind, name));
  }
  return *found;
}

void require_free_name(const Catalog& catalog, const std::string& name) {
  if (!is_plugin_name(name)) {
    throw Error(text::format("'{}' cannot name a plugin; use up to 64 lower-case letters, digits, "
                             "- and _, starting with a letter",
                             name));
  }
  const Manifest* namesake = catalog.find(name);
  if (std::ranges::count(reserved, name) > 0 ||
      (namesake != nullptr && origin_of(*namesake) == "bundled")) {
    throw Error(text::format("openwolf itself uses the name {}; choose another", name));
  }
  if (platform::link_info(name)) {
    throw Error(platform::real_path(".") + "/" + name + " exists already; choose another name");
  }
}

} // namespace

Result new_plugin(Engine& engine, const Json& arguments) {
  const std::string kind = arguments["kind"].string();
  const std::string name = arguments["name"].string();
  require_free_name(engine.catalog(), name);
  const Language& language = language_for(kind, arguments["lang"].view());
  const std::string source =
      installed_path(text::format("share/openwolf/templates/{}{}", kind, language.suffix));
  std::vector<std::string> files = files_in(source);
  if (files.empty()) {
    throw Error(source + " is missing; install openwolf again");
  }

  const std::string prefix = platform::normal_path(installed_path("."));
  const TemporaryFolder staging(".", ".openwolf");
  const std::string draft = platform::join_path(staging.path(), name);
  for (const std::string& file : files) {
    const std::string content = platform::read_file(platform::join_path(source, file)).value();
    platform::write_file(
        platform::join_path(draft, file),
        text::replace_all(text::replace_all(content, "@NAME@", name), "@PREFIX@", prefix),
        platform::Durability::cached);
  }
  platform::write_file(draft + "/.gitignore", language.ignored, platform::Durability::cached);
  files.emplace_back(".gitignore");
  platform::rename_file(draft, name);

  return {Json::object({{"name", name},
                        {"kind", kind},
                        {"lang", language.name},
                        {"folder", platform::real_path(name)},
                        {"files", Json::array_of(files)}}),
          text::format("Created the {0} {1} in {1}/. Next:\n"
                       "  {2}\n"
                       "  openwolf plugins install {1}\n",
                       kind, name, text::replace_all(language.to_test, "@NAME@", name))};
}

} // namespace wolf
