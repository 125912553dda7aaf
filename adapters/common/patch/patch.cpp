#include "adapters/common/patch/patch.hpp"

#include "util/text/strings.hpp"

#include <optional>
#include <utility>

namespace wolf::patch {
namespace {

std::optional<std::string> path_after(std::string_view marker, std::string_view line) {
  if (!line.starts_with(marker)) {
    return std::nullopt;
  }
  return std::string(text::trim(line.substr(marker.size())));
}

std::optional<OwnedFile> section_opened_by(std::string_view line) {
  if (auto path = path_after("*** Add File:", line)) {
    return OwnedFile{.path = std::move(*path), .change = Change::create, .edit = Edit::whole_file};
  }
  if (auto path = path_after("*** Delete File:", line)) {
    return OwnedFile{.path = std::move(*path), .change = Change::remove, .edit = Edit::whole_file};
  }
  if (auto path = path_after("*** Update File:", line)) {
    return OwnedFile{.path = std::move(*path), .change = Change::modify};
  }
  return std::nullopt;
}

void take_line(std::string_view line, OwnedFile& file) {
  if (line.starts_with('+') && file.change != Change::remove) {
    file.added.append(line.substr(1)).push_back('\n');
  } else if (file.change != Change::modify) {
    return;
  } else if (line.starts_with('-')) {
    file.removed.append(line.substr(1)).push_back('\n');
  } else if (auto target = path_after("*** Move to:", line);
             target && !target->empty() && *target != file.path && file.previous_path.empty()) {
    file.previous_path = std::exchange(file.path, std::move(*target));
  }
}

} // namespace

std::vector<OwnedFile> files_of(std::string_view patch_text) {
  std::vector<OwnedFile> files;
  bool in_section = false;
  for (const std::string_view line : text::lines(text::without_bom(patch_text))) {
    // Markers may be indented, except in an update, where that makes a line of context.
    const bool in_update = in_section && files.back().change == Change::modify;
    const std::string_view marker = in_update ? line : text::trim_start(line);
    if (std::optional<OwnedFile> file = section_opened_by(marker)) {
      files.push_back(std::move(*file));
      in_section = true;
    } else if (marker.starts_with("*** End Patch")) {
      in_section = false;
    } else if (in_section) {
      take_line(line, files.back());
    }
  }
  std::erase_if(files, [](const OwnedFile& file) { return file.path.empty(); });
  return files;
}

} // namespace wolf::patch
