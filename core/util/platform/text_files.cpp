#include "util/platform/text_files.hpp"

#include "util/text/strings.hpp"

#include <iconv.h>

namespace wolf::platform {
namespace {

using namespace std::string_view_literals;

// Null without a mark. UTF-32's comes first, since it starts like UTF-16's.
const char* marked_encoding(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE\0\0"sv)   ? "UTF-32LE"
         : bytes.starts_with("\0\0\xFE\xFF"sv) ? "UTF-32BE"
         : bytes.starts_with("\xFF\xFE"sv)     ? "UTF-16LE"
         : bytes.starts_with("\xFE\xFF"sv)     ? "UTF-16BE"
                                               : nullptr;
}

// `bytes` itself if any of it cannot be converted.
std::string converted(std::string bytes, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return bytes;
  }
  std::string result(4 * bytes.size(), '\0');
  char* input = bytes.data();
  char* output = result.data();
  size_t input_left = bytes.size();
  size_t output_left = result.size();
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  return input_left == 0 ? result.substr(0, result.size() - output_left) : bytes;
}

} // namespace

std::optional<std::string> decoded(std::optional<std::string> bytes) {
  if (const char* encoding = bytes ? marked_encoding(*bytes) : nullptr; bytes && encoding) {
    return converted(std::move(*bytes), encoding, "UTF-8");
  }
  return bytes;
}

std::string encoded_like(std::string_view original, std::string text) {
  if (const char* encoding = marked_encoding(original); encoding && text.starts_with(text::bom)) {
    return converted(std::move(text), "UTF-8", encoding);
  }
  return text;
}

} // namespace wolf::platform
