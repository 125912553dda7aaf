#include "adapters/common/agent/private_text.hpp"

#include "util/platform/files.hpp"

namespace wolf::agent {
namespace {

Json ask(const Host& host, std::string_view service, const Json& request) {
  try {
    return host.invoke(service, request);
  } catch (const Error&) {
    return {}; // The user has switched it off, or the host tells them of its fault.
  }
}

} // namespace

std::optional<Reached> private_note_reached(const Host& host, std::string_view command,
                                            std::string_view folder) {
  const Json found =
      ask(host, "privacy.reach", Json::object({{"command", command}, {"folder", folder}}));
  return found.is_object()
             ? std::optional(Reached{found["note"].string(), found["only_reads"].boolean(),
                                     found["other_notes"].strings()})
             : std::nullopt;
}

bool holds_private_text(const Host& host, std::string_view path) {
  return ask(host, "privacy.holds", Json::object({{"path", path}})).boolean();
}

std::optional<std::string> without_private_text(const Host& host, std::string_view text,
                                                std::string_view command, std::string_view folder) {
  const Json filtered =
      ask(host, "privacy.result",
          Json::object({{"text", text}, {"command", command}, {"folder", folder}}));
  return filtered.is_string() ? std::optional(filtered.string()) : std::nullopt;
}

void filter_saved_output(const Host& host, const std::string& path, std::string_view command,
                         std::string_view folder) {
  if (path.empty() || !private_note_reached(host, command, folder)) {
    return;
  }
  try {
    const std::string saved = platform::read_file(path).value_or("");
    if (const auto filtered = without_private_text(host, saved, command, folder)) {
      platform::write_file(path, *filtered, platform::Durability::cached);
    }
  } catch (const Error& error) {
    // The result itself is still to be filtered.
    host.tell_user(std::string("A long output may hold private text: ") + error.what());
  }
}

} // namespace wolf::agent
