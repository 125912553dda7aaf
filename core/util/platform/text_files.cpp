#include "util/platform/text_files.hpp"

#include "util/text/strings.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace wolf::platform {
namespace {

using namespace std::string_view_literals;
namespace conv = boost::locale::conv;

struct Encoding {
  size_t unit_size = 0; // None without a mark.
  std::endian order = std::endian::little;
};

// UTF-32's mark comes first, since it starts like UTF-16's.
Encoding marked_encoding(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE\0\0"sv)   ? Encoding{4}
         : bytes.starts_with("\0\0\xFE\xFF"sv) ? Encoding{4, std::endian::big}
         : bytes.starts_with("\xFF\xFE"sv)     ? Encoding{2}
         : bytes.starts_with("\xFE\xFF"sv)     ? Encoding{2, std::endian::big}
                                               : Encoding{};
}

// Between the file's order of bytes and the processor's.
std::string reordered(std::string bytes, Encoding encoding) {
  for (size_t at = 0; encoding.order != std::endian::native && at < bytes.size();
       at += encoding.unit_size) {
    std::reverse(&bytes[at], &bytes[at] + encoding.unit_size);
  }
  return bytes;
}

template <class Unit> std::string to_utf8(const std::string& bytes) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  std::memcpy(units.data(), bytes.data(), bytes.size());
  return conv::utf_to_utf<char>(units, conv::stop);
}

template <class Unit> std::string from_utf8(const std::string& text) {
  const std::basic_string<Unit> units = conv::utf_to_utf<Unit>(text, conv::stop);
  return {reinterpret_cast<const char*>(units.data()), units.size() * sizeof(Unit)};
}

} // namespace

std::optional<std::string> decoded(std::optional<std::string> bytes) {
  const Encoding encoding = bytes ? marked_encoding(*bytes) : Encoding();
  if (encoding.unit_size == 0 || bytes->size() % encoding.unit_size != 0) {
    return bytes;
  }
  try {
    return (encoding.unit_size == 2 ? to_utf8<char16_t>
                                    : to_utf8<char32_t>)(reordered(*bytes, encoding));
  } catch (const conv::conversion_error&) {
    return bytes;
  }
}

std::string encoded_like(std::string_view original, std::string text) {
  const Encoding encoding = marked_encoding(original);
  if (encoding.unit_size == 0 || !text.starts_with(text::bom)) {
    return text;
  }
  try {
    return reordered((encoding.unit_size == 2 ? from_utf8<char16_t> : from_utf8<char32_t>)(text),
                     encoding);
  } catch (const conv::conversion_error&) {
    return text;
  }
}

} // namespace wolf::platform
