#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

struct whole_estimate {
  std::uint32_t value;
  bool is_sure;
};

// Beyond this scale, most warps would have a thread that is not sure.
__device__ __forceinline__ bool can_estimate(double scale) { return is_within(scale, 0, 8192); }

// The whole part of scale * standard_exponential(word), from the GPU's quick logarithm. It is sure
// where no integer lies within the error, so the result is the same on every GPU.
//
// CUDA bounds the error of the logarithm L by 2^-22 (1 + |L|), and rounding its argument adds less
// than 2^-22. So a margin of 2^-20 (1 + |L|) leaves room for the roundings after it.
__device__ __forceinline__ whole_estimate whole_exponential(std::uint64_t word, double scale) {
  constexpr float margin = 0x1p-20f;
  const auto slope = static_cast<float>(scale * -0.6931471805599453);

  const std::uint64_t rest = ~word;
  const float low = fma(static_cast<float>(static_cast<std::uint32_t>(rest)), 0x1p-64f, 0x1p-65f);
  const float unit = fma(static_cast<float>(static_cast<std::uint32_t>(rest >> 32)), 0x1p-32f, low);
  float log = 0;  // NOLINT(misc-const-correctness): the assembly writes it
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(log) : "f"(unit));

  // Adding this, rounded down, leaves the whole part in the low bits.
  constexpr float rounder = 0x1.8p23f;
  const float least = __fadd_rd(fma(log, slope * (1 - margin), slope * margin), rounder);
  const float most = __fadd_rd(fma(log, slope * (1 + margin), slope * -margin), rounder);
  return {to_bits(most) & 0x3fffff, least == most};
}

}  // namespace thrand::detail
