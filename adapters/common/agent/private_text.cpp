#include "adapters/common/agent/private_text.hpp"

#include "util/platform/files.hpp"

namespace wolf::agent {
namespace {

template <class Service>
typename Service::Reply ask(const Host& host, const typename Service::Request& request) {
  try {
    return call<Service>(host, request);
  } catch (const Error&) {
    return {}; // The user has switched it off, or the host tells them of its fault.
  }
}

} // namespace

std::optional<privacy::ReachedNote> private_note_reached(const Host& host, std::string_view command,
                                                         std::string_view folder) {
  return ask<privacy::Reaches>(host,
                               {.command = std::string(command), .folder = std::string(folder)});
}

bool holds_private_text(const Host& host, std::string_view path) {
  return ask<privacy::Holds>(host, {.path = std::string(path)});
}

std::optional<std::string> without_private_text(const Host& host, std::string_view text,
                                                std::string_view command, std::string_view folder) {
  return ask<privacy::FilterResult>(
      host,
      {.text = std::string(text), .command = std::string(command), .folder = std::string(folder)});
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
