#include "support/plugins.hpp"

#include "support/locations.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {

void add_plugin(const Project& project, const std::string& name, const std::string& settings,
                const std::string& original) {
  const std::string from = build_path("tests/plugins/" + original) + "/";
  const std::string to = project.home() + "/.openwolf/plugins/" + name + "/";
  project.write(to + name + platform::library_suffix,
                project.read(from + original + platform::library_suffix));
  project.write(to + "plugin.toml", text::replace_all(project.read(from + "plugin.toml"),
                                                      "\"" + original + "\"", "\"" + name + "\""));
  const std::string config = project.home() + "/.openwolf/config.toml";
  project.write(config, (project.exists(config) ? project.read(config) : "") + "[" + name + "]\n" +
                            settings + "\n");
}

} // namespace wolf::test
