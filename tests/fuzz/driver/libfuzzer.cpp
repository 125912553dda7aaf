// libFuzzer's inputs are too short to show quadratic time, so some of them are also stretched:
// slices are repeated, and the CPU time is compared from one size to the next.
#include "engine/json/json_api.hpp"
#include "fuzz/target.hpp"

#include <array>
#include <cstdint>
#include <ctime>
#include <random>

namespace wolf::fuzz {
namespace {

constexpr size_t first_size = 4U << 10U;
constexpr size_t last_size = 1U << 20U;
// Four times the text takes 4 times as long if the parser is linear, and 16 if it is quadratic.
constexpr double suspect_growth = 5.5;
constexpr double quadratic_growth = 9;
constexpr double slow_seconds = 1;
constexpr double share_of_time = 0.4;

using Slices = std::array<std::string_view, 2>;

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// One slice from each side of a cut, since a long A before many B is a common slow case. They
// depend on the input alone, so that a finding can be run again.
Slices slices_of(std::string_view input) {
  std::mt19937 random(std::hash<std::string_view>()(input));
  const auto slice_of = [&](std::string_view side) {
    const size_t begin = random() % side.size();
    const size_t longest = size_t{1} << (random() % 8);
    return side.substr(begin, 1 + random() % longest);
  };
  const size_t cut = 1 + random() % (input.size() - 1);
  return {slice_of(input.substr(0, cut)), slice_of(input.substr(cut))};
}

double seconds_for(std::string_view input, const Slices& slices, size_t size) {
  std::string stretched;
  const char* copied = input.data();
  for (const std::string_view slice : slices) {
    stretched.append(std::exchange(copied, slice.data()), slice.data());
    for (size_t added = 0; added < size / slices.size(); added += slice.size()) {
      stretched += slice;
    }
  }
  stretched.append(copied, input.data() + input.size());
  const double start = cpu_seconds();
  check(stretched);
  return cpu_seconds() - start;
}

void require_linear_time(std::string_view input) {
  const Slices slices = slices_of(input);
  double before = seconds_for(input, slices, first_size);
  for (size_t size = 4 * first_size; size <= last_size; size *= 4) {
    const double seconds = seconds_for(input, slices, size);
    if (seconds > slow_seconds && seconds > quadratic_growth * before) {
      const std::string repeated = Json::array({slices[0], slices[1]}).dump();
      (void)std::fprintf(stderr, "%.2f s, after %.2f s, with %zu bytes of %s\n", seconds, before,
                         size, repeated.c_str());
      require(false, "time is linear in the input");
    }
    if (seconds < suspect_growth * before) {
      return;
    }
    before = seconds;
  }
}

} // namespace
} // namespace wolf::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace wolf::fuzz;
  [[maybe_unused]] static const auto* const json = wolf::start_json();
  static double spent_stretching = 0;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  check(input);
  if (const double now = cpu_seconds(); size > 1 && spent_stretching < share_of_time * now) {
    require_linear_time(input);
    spent_stretching += cpu_seconds() - now;
  }
  return 0;
}
