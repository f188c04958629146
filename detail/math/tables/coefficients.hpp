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
  static constexpr float third = 0x1.555556p-2f;
  static constexpr float third_rest = -0x1.555556p-27f;
  static constexpr float root2 = 0x1.6a09e6p+0f;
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
  // (atanh(s) - s - s^3 / 3) / s^5, in s^2
  static constexpr float atanh[] = {
      0x1.99999ap-3f, 0x1.24928ep-3f, 0x1.c6c0cep-4f,
      0x1.8798d2p-4f,
  };
  // erf(x) / x - 1, in x^2
  static constexpr float erf[] = {
      0x1.06eba8p-3f, -0x1.81273ep-2f, 0x1.ce2d1p-4f,
      -0x1.b7fabap-6f, 0x1.54127p-8f, -0x1.a45088p-11f,
      0x1.4a569p-14f,
  };
  // (t + 1.25) exp(t^2 / 2) normal_cdf(-t), in (t - 4) / (t + 4)
  static constexpr float tail[] = {
      0x1.fb8d36p-2f, -0x1.1d4ad6p-3f, 0x1.716a04p-5f,
      0x1.5dbaaep-7f, -0x1.911f1cp-6f, 0x1.032bd6p-6f,
      -0x1.3f2682p-8f, -0x1.320cf8p-13f, 0x1.4b4e16p-11f,
      -0x1.3105e4p-14f, -0x1.ee3702p-15f,
  };
};

template <>
struct coefficients<double> {
  static constexpr double ln2 = 0x1.62e42fefa39efp-1;
  static constexpr double ln2_rest = 0x1.abc9e3b39803fp-56;
  static constexpr double log2e = 0x1.71547652b82fep+0;
  static constexpr double third = 0x1.5555555555555p-2;
  static constexpr double third_rest = 0x1.5555555555555p-56;
  static constexpr double root2 = 0x1.6a09e667f3bcdp+0;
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
  // (atanh(s) - s - s^3 / 3) / s^5, in s^2
  static constexpr double atanh[] = {
      0x1.999999999999ap-3, 0x1.2492492492522p-3, 0x1.c71c71c6ea79bp-4,
      0x1.745d177ab8d88p-4, 0x1.3b1395c391186p-4, 0x1.1118cafac9af3p-4,
      0x1.df7c23a5886e2p-5, 0x1.e0352f95ef402p-5,
  };
  // erf(x) / x - 1, in x^2
  static constexpr double erf[] = {
      0x1.06eba8214db69p-3, -0x1.812746b0379e6p-2, 0x1.ce2f21a042b3p-4,
      -0x1.b82ce31284ep-6, 0x1.565bcd0dbaa38p-8, -0x1.c02db3dac435fp-11,
      0x1.f9a321d5b8e1ep-14, -0x1.f4d1e3183f7aep-17, 0x1.b9df224ca4b97p-20,
      -0x1.5f1ecb6f0764cp-23, 0x1.f7b4bf3b13964p-27, -0x1.389d4f2641625p-30,
      0x1.05ffd737fb32ep-34,
  };
  // (t + 1.25) exp(t^2 / 2) normal_cdf(-t), in (t - 4) / (t + 4)
  static constexpr double tail[] = {
      0x1.fb8d36288361ep-2, -0x1.1d4ad7c6f13bp-3, 0x1.7169e9b96102p-5,
      0x1.5dbfe8f50fb1dp-7, -0x1.911b6cec98896p-6, 0x1.0314d6801442p-6,
      -0x1.3f851dd3d8c08p-8, -0x1.0812973c73bdbp-13, 0x1.53caa689d6302p-11,
      -0x1.bbd63c2166417p-14, -0x1.5271810ef6262p-14, 0x1.77f0be952be84p-16,
      0x1.a527686acc8ecp-17, -0x1.e86b5ef21a04ap-19, -0x1.48a495bf3c8cfp-19,
      0x1.e82586e3a643cp-22, 0x1.1cb3d456aca39p-21, -0x1.45bfd1e71808p-27,
      -0x1.db5460af6e386p-24, -0x1.4b8328183181cp-26, 0x1.45275a56f029ep-26,
      0x1.ebf4b7cb3dd12p-28, -0x1.080f5964704efp-29, -0x1.3260da4014b5dp-30,
  };
};
// clang-format on

}  // namespace thrand::detail
