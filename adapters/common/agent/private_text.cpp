#include "adapters/common/agent/private_text.hpp"

#include "util/platform/files.hpp"

namespace wolf::agent {

void filter_saved_output(const Host& host, const std::string& path, const OwnedEvent& event) {
  if (path.empty() || !ask_privacy<privacy::Reaches>(host, {event.command, event.cwd})) {
    return;
  }
  try {
    const std::string saved = platform::read_file(path).value_or("");
    if (const auto filtered =
            ask_privacy<privacy::FilterResult>(host, {saved, event.command, event.cwd})) {
      platform::write_file(path, *filtered, platform::Durability::cached);
    }
  } catch (const Error& error) {
    // The result itself is still to be filtered.
    host.tell_user(std::string("A long output may hold private text: ") + error.what());
  }
}

} // namespace wolf::agent
