#include "modules/designqc/sections.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <charconv>

namespace wolf::designqc {
namespace {

// 0 unless it is a size that a screen can have.
int64_t pixels(std::string_view digits) {
  digits = text::trim(digits);
  int64_t size = 0;
  const char* end = digits.data() + digits.size();
  return std::from_chars(digits.data(), end, size).ptr == end && size >= 100 && size <= 8000 ? size
                                                                                             : 0;
}

int64_t step_of(Extent extent) { return std::max<int64_t>(extent.window - extent.covered, 1); }
int64_t last_top(Extent extent) { return std::max<int64_t>(extent.height - extent.window, 0); }

std::string fit_for_file_name(std::string_view given) {
  std::string name = text::valid_utf8(text::prefix_within(given, 100));
  std::ranges::replace_if(
      name, [](char c) { return !text::is_alnum(c) && c != '-' && (c & 0x80) == 0; }, '_');
  return name;
}

} // namespace

Viewport viewport_from(std::string_view setting) {
  const std::string lower = text::lower(setting);
  const std::vector<std::string_view> parts = text::split(lower, '=');
  const std::vector<std::string_view> sizes = text::split(parts.size() == 2 ? parts[1] : "", 'x');
  if (sizes.size() != 2 || text::trim(parts[0]).empty() || pixels(sizes[0]) == 0 ||
      pixels(sizes[1]) == 0) {
    throw Error(text::format("designqc.viewports holds '{}'; write it like tablet=768x1024, with "
                             "sizes from 100 to 8000",
                             setting));
  }
  return {fit_for_file_name(text::trim(parts[0])), pixels(sizes[0]), pixels(sizes[1])};
}

size_t section_count(Extent extent) {
  // Rounding and stray margins would else cost an image that shows nothing new.
  constexpr int64_t slack = 16;
  const int64_t rest = std::max<int64_t>(last_top(extent) - slack, 0);
  return static_cast<size_t>(1 + (rest + step_of(extent) - 1) / step_of(extent));
}

int64_t section_top(Extent extent, size_t index) {
  return std::min(static_cast<int64_t>(index) * step_of(extent), last_top(extent));
}

std::vector<size_t> fair_shares(const std::vector<size_t>& wanted, size_t most) {
  std::vector<size_t> shares(wanted.size());
  for (size_t round = 0; round < most_sections; ++round) {
    for (size_t page = 0; page < wanted.size() && most > 0; ++page) {
      if (wanted[page] > round) {
        ++shares[page];
        --most;
      }
    }
  }
  return shares;
}

std::string route_stem(std::string_view route, const std::vector<std::string>& taken) {
  // A query may hold a secret.
  std::string name = fit_for_file_name(route.substr(0, route.find('?')));
  name.erase(name.find_last_not_of('_') + 1).erase(0, name.find_first_not_of("_-"));
  const std::string plain = name.empty() ? "root" : name;
  name = plain;
  const auto is_same = [&](const std::string& other) {
    return text::equals_ignoring_case(other, name);
  };
  for (int number = 2; std::ranges::any_of(taken, is_same); ++number) {
    name = text::format("{}-{}", plain, number);
  }
  return name;
}

std::string image_name(std::string_view stem, std::string_view viewport, size_t index,
                       size_t count) {
  return text::format("{}_{}_{}.jpg", stem, viewport,
                      index == 0           ? "top"
                      : index + 1 == count ? "bottom"
                                           : text::format("section{}", index + 1));
}

} // namespace wolf::designqc
