#include "engine/dispatch/heartbeat.hpp"

#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

namespace wolf {
namespace {

std::string marker(const Project& project, std::string_view adapter, EventKind event) {
  return project.state_path(text::format("fired/{}.{}", adapter, name_of(event)));
}

} // namespace

void record_firing(const Project& project, std::string_view adapter, EventKind event) {
  const std::string path = marker(project, adapter, event);
  if (!platform::touch(path)) {
    platform::write_file(path, "", platform::Durability::cached);
  }
}

std::optional<int64_t> last_firing(const Project& project, std::string_view adapter,
                                   EventKind event) {
  const auto info = platform::link_info(marker(project, adapter, event));
  return info ? std::optional(info->modified_ns / 1'000'000) : std::nullopt;
}

} // namespace wolf
