// Loading libm is a twentieth of a hook's time, and only a search or a report ever calls it. The
// linker sends the calls of the functions below here.
#include "util/platform/libraries.hpp"

namespace {

template <class Function> Function* from_libm(const char* name) noexcept {
  return reinterpret_cast<Function*>(wolf::platform::load_symbol("libm.so.6", name));
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming): the linker's.
#define WOLF_LATE_UNARY(name)                                                                      \
  extern "C" double __wrap_##name(double x) {                                                      \
    static auto* const real = from_libm<double(double)>(#name);                                    \
    return real(x);                                                                                \
  }
#define WOLF_LATE_BINARY(name)                                                                     \
  extern "C" double __wrap_##name(double x, double y) {                                            \
    static auto* const real = from_libm<double(double, double)>(#name);                            \
    return real(x, y);                                                                             \
  }

WOLF_LATE_UNARY(acos)
WOLF_LATE_UNARY(acosh)
WOLF_LATE_UNARY(asin)
WOLF_LATE_UNARY(asinh)
WOLF_LATE_UNARY(atan)
WOLF_LATE_UNARY(atanh)
WOLF_LATE_UNARY(cos)
WOLF_LATE_UNARY(cosh)
WOLF_LATE_UNARY(exp)
WOLF_LATE_UNARY(log)
WOLF_LATE_UNARY(log10)
WOLF_LATE_UNARY(log1p)
WOLF_LATE_UNARY(round)
WOLF_LATE_UNARY(sin)
WOLF_LATE_UNARY(sinh)
WOLF_LATE_UNARY(sqrt)
WOLF_LATE_UNARY(tan)
WOLF_LATE_UNARY(tanh)
WOLF_LATE_UNARY(trunc)
WOLF_LATE_BINARY(atan2)
WOLF_LATE_BINARY(fmod)
WOLF_LATE_BINARY(pow)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming)
