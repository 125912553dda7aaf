#include "modules/index/anatomy/examine.hpp"

#include "formats/private_tags.hpp"
#include "formats/secret_files.hpp"
#include "modules/index/anatomy/describe.hpp"
#include "modules/index/anatomy/own_words.hpp"
#include "modules/index/anatomy/used_names.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

// Part of every stamp. Raise it when a file would get another row, so that all are read again.
constexpr int row_version = 3;
constexpr size_t head_size = 12U << 10U;

bool has_binary_name(std::string_view path) {
  return text::is_listed(
      platform::extension_of(path),
      "png jpg jpeg gif bmp ico icns webp avif tif tiff psd woff woff2 ttf otf eot "
      "zip tar gz tgz bz2 xz zst 7z rar jar war exe dll so dylib a o class pyc pyo "
      "wasm pdf doc docx xls xlsx ppt pptx mp3 mp4 avi mov webm ogg wav flac sqlite");
}

// A name that cannot stand on one line of UTF-8 cannot be listed.
bool has_printable_name(std::string_view path) {
  return std::ranges::none_of(path, [](unsigned char c) { return c < ' '; }) &&
         text::valid_utf8(path) == path;
}

LeftOut judge_unopened(std::string_view path, uint64_t size) {
  return knowledge::is_secret_file(path) ? LeftOut::secret
         : has_binary_name(path)         ? LeftOut::binary
         : !has_printable_name(path)     ? LeftOut::unreadable
         : size > max_file_size          ? LeftOut::too_large
                                         : LeftOut::no;
}

// Whole lines only: the privacy filter does not know half a secret.
std::string_view head_of(std::string_view content) {
  return content.size() <= head_size ? content
                                     : content.substr(0, content.rfind('\n', head_size) + 1);
}

void read_content(const std::string& file, Reading& reading) {
  std::optional<std::string> content;
  try {
    content = platform::read_text(file, max_file_size);
  } catch (const Error&) {
    // Counted below, and reported by the scan.
  }
  if (!content) {
    reading.row.left_out = LeftOut::unreadable;
    reading.row.stamp.clear(); // The cause may pass while the file stays the same.
  } else if (std::string_view(*content).substr(0, 8000).find('\0') != std::string::npos) {
    reading.row.left_out = LeftOut::binary; // Git's own test.
  } else {
    // A checkout with CRLF gives the same anatomy.md as one with LF.
    const std::string plain = text::normalised(*content);
    reading.row.tokens = text::estimate_tokens(plain);
    if (can_describe(reading.row.path) && !text::ends_lines_with_cr(plain)) {
      reading.head = text::valid_utf8(head_of(plain));
      // A private block could hide some of them.
      if (plain.size() > head_size && imports_by_name(reading.row.path) &&
          text::kind_to_keep(plain) != TextKind::prose) {
        reading.names = text::valid_utf8(list_definitions(plain, reading.row.path, SIZE_MAX));
      }
    }
  }
}

} // namespace

Examiner::Examiner(Host host, const Settings& settings)
    : host_(host), root_(host.project_root()),
      description_length_(settings.max_description_length) {}

std::optional<Reading> Examiner::read(const std::string& path, const FileRow* known) const {
  const std::string file = platform::join_path(root_, path);
  const std::optional<platform::FileInfo> info = platform::link_info(file);
  if (!info || info->type != platform::FileType::regular) {
    return std::nullopt;
  }
  // Taken before the content, so that a change in between shows next time.
  std::string stamp = text::format("{:x}-{:x}-{:x}-{}-{}", info->size, info->changed_ns,
                                   info->inode, description_length_, row_version);
  if (known != nullptr && known->stamp == stamp) {
    return Reading{.row = *known, .changed = false};
  }
  Reading reading{.row = {.path = path,
                          .size = info->size,
                          .stamp = std::move(stamp),
                          .left_out = judge_unopened(path, info->size)}};
  if (reading.row.is_listed()) {
    read_content(file, reading);
    if (known != nullptr && !known->names.empty() && !reading.head.empty()) {
      reading.row.description = known->description;
    }
  }
  return reading;
}

// Filtered again: joining lines and cutting can make a secret or a tag out of what was none.
std::string Examiner::fitted(std::string_view description) const {
  const std::string safe =
      host_.redact(text::shortened(text::with_tags_quoted(description), description_length_));
  return text::shortened(text::one_line(safe), description_length_);
}

FileRow Examiner::finish(Reading reading) const {
  FileRow& row = reading.row;
  if (reading.head.empty()) {
    return std::move(row);
  }
  const TextKind kind =
      text::is_document(row.path) ? TextKind::prose : text::kind_to_keep(reading.head);
  const std::string head = host_.redact(reading.head, kind);
  std::string found = describe(row.path, head);
  if (imports_by_name(row.path)) {
    row.imported = imported_names(head);
    if (found == list_definitions(head, row.path)) {
      row.names = reading.names.empty() ? list_definitions(head, row.path, SIZE_MAX)
                                        : host_.redact(reading.names, kind);
      // Only a scan counts the uses. Until the next one, the order of the last holds.
      const std::string earlier = row.description + ",";
      found = shortlist(row.names, [&](std::string_view name) {
        return -static_cast<int64_t>(
            std::min(earlier.find(text::format(" {},", name)), earlier.size()));
      });
    }
  }
  row.description = fitted(found);
  return std::move(row);
}

bool Examiner::put_used_names_first(FileRow& row,
                                    const std::function<int64_t(std::string_view)>& uses_of) const {
  if (!text::contains(row.names, ",")) {
    return false;
  }
  const std::string list = shortlist(row.names, uses_of);
  if (text::shortened(list, description_length_) == row.description) {
    return false;
  }
  const std::string earlier = std::exchange(row.description, fitted(list));
  return row.description != earlier;
}

std::optional<FileRow> Examiner::examine(const std::string& path, const FileRow* known) const {
  std::optional<Reading> reading = read(path, known);
  return reading ? std::optional(finish(std::move(*reading))) : std::nullopt;
}

} // namespace wolf::anatomy
