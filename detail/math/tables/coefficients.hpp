// Written by tools/fit_math.py. These numbers are frozen: see docs/bits.md.
#pragma once

namespace thrand::detail {

// clang-format off
// Polynomials have their constant term first.
template <class T>
struct coefficients;

template <>
struct coefficients<float> {
  static constexpr float ln2 = 0x1.62e43p-1f;
  static constexpr float ln2_rest = -0x1.05c61p-29f;
  static constexpr float log2e = 0x1.715476p+0f;
  // (log(1 + r) - r) / r^2
  static constexpr float log[] = {
      -0x1.00004p-1f, 0x1.5555bcp-2f,
  };
  // (exp(r) - 1 - r) / r^2
  static constexpr float exp[] = {
      0x1p-1f, 0x1.5554dcp-3f, 0x1.555518p-5f,
      0x1.120be2p-7f, 0x1.6d117cp-10f,
  };
  // sin(pi d / 128) / d, in d^2
  static constexpr float sin[] = {
      0x1.921fb6p-6f, -0x1.4abb2cp-19f,
  };
  // (cos(pi d / 128) - 1) / d^2, in d^2
  static constexpr float cos[] = {
      -0x1.3bd34ap-12f,
  };
};

template <>
struct coefficients<double> {
  static constexpr double ln2 = 0x1.62e42fefa39efp-1;
  static constexpr double ln2_rest = 0x1.abc9e3b39803fp-56;
  static constexpr double log2e = 0x1.71547652b82fep+0;
  // (log(1 + r) - r) / r^2
  static constexpr double log[] = {
      -0x1p-1, 0x1.55555555276f7p-2, -0x1.ffffffffafadap-3,
      0x1.999b080ce97c7p-3, -0x1.555695fa425fap-3,
  };
  // (exp(r) - 1 - r) / r^2
  static constexpr double exp[] = {
      0x1.0000000000001p-1, 0x1.5555555555556p-3, 0x1.5555555553d37p-5,
      0x1.11111111109a6p-7, 0x1.6c16c1789d1d7p-10, 0x1.a01a01a7cebcdp-13,
      0x1.a019b8ca26fcfp-16, 0x1.71de0d85293b8p-19, 0x1.2891d4ffbb0f9p-22,
      0x1.af390ba7e6f47p-26,
  };
  // sin(pi d / 128) / d, in d^2
  static constexpr double sin[] = {
      0x1.921fb54442d18p-6, -0x1.4abbce6246526p-19, 0x1.466b53685f962p-34,
  };
  // (cos(pi d / 128) - 1) / d^2, in d^2
  static constexpr double cos[] = {
      -0x1.3bd3cc9be45dep-12, 0x1.03c1f081ad337p-26, -0x1.55d36d85e5ebfp-42,
  };
};
// clang-format on

}  // namespace thrand::detail
