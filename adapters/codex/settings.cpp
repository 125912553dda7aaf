#include "adapters/codex/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "util/text/strings.hpp"

namespace wolf::codex {

Json setting_of(const Host& host, std::string_view key) {
  for (const std::string& folder :
       {host.project_root() + "/.codex", transcript::agent_folder("CODEX_HOME", ".codex")}) {
    try {
      const std::string source = overhead::content_of(folder + "/config.toml");
      if (Json value = text::contains(source, key) ? host.parse_toml(source)[key] : Json();
          !value.is_null()) {
        return value;
      }
    } catch (const Error&) {
      // Codex refuses to start then, and `status` names the file.
    }
  }
  return {};
}

} // namespace wolf::codex
