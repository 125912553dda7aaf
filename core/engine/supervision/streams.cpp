#include "engine/supervision/streams.hpp"

#include "util/platform/descriptors.hpp"

#include <cstdio>
#include <utility>

namespace wolf::streams {
namespace {

using platform::standard_error;
using platform::standard_output;

int real_output = standard_output;
bool capturing = false;
int64_t captured = 0;

} // namespace

void claim(bool capture) {
  real_output = platform::duplicate(standard_output);
  capturing = capture;
  if (capture) {
    const platform::Descriptor file = platform::unnamed_file();
    const platform::Descriptor nowhere = platform::null_device();
    platform::redirect(standard_output, file ? file.number() : nowhere.number());
    platform::redirect(standard_error, nowhere.number());
  } else {
    platform::redirect(standard_output, standard_error);
  }
}

void release() { platform::redirect(standard_output, real_output); }

void close() { const platform::Descriptor real(std::exchange(real_output, standard_output)); }

void print(std::string_view text) { platform::write_all(real_output, text); }

bool is_terminal() { return platform::is_terminal(real_output); }

bool take_stray_output() {
  if (!capturing) {
    return false;
  }
  (void)std::fflush(stdout);
  const int64_t size = platform::position_in(standard_output);
  return std::exchange(captured, size) < size;
}

} // namespace wolf::streams
