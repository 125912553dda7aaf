#include "adapters/common/agent/switched_off.hpp"

#include "util/json/jsonc.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

namespace wolf::agent {

Json switched_off_in(const std::vector<std::string>& strongest_first) {
  for (const std::string& file : strongest_first) {
    Json setting;
    try {
      const jsonc::Document settings = jsonc::parse(platform::read_file(file).value_or(""));
      setting = settings.root ? jsonc::value_of(*settings.root)["disableAllHooks"] : Json();
    } catch (const Error&) {
      continue; // The host names a settings file that does not parse.
    }
    if (setting.is_boolean()) {
      return setting.boolean()
                 ? Json::array({text::format("{} sets disableAllHooks, so no hook runs. Remove "
                                             "that setting.",
                                             file)})
                 : Json::array();
    }
  }
  return Json::array();
}

} // namespace wolf::agent
