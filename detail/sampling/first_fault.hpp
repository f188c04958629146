#pragma once

#include <thrand/detail/sampling/weight.hpp>

#include <cstdint>
#include <cuda/std/atomic>

namespace thrand::detail {

// What has been found out about weights or offsets.
struct survey {
  static constexpr std::int64_t most_elements = std::int64_t{1} << 40;
  static constexpr std::uint64_t no_fault = ~std::uint64_t{0};

  THRAND_INLINE static survey of(input_fault fault, std::int64_t index) {
    if (fault == input_fault::none) return {};
    return {static_cast<std::uint64_t>(index) << 8 | static_cast<std::uint8_t>(fault)};
  }

  THRAND_INLINE friend survey operator+(const survey& a, const survey& b) {
    return {min_of(a.first_fault, b.first_fault), max_of(a.top_exponent, b.top_exponent)};
  }

  // Any number of threads may call this at once.
  THRAND_INLINE void note(input_fault fault, std::int64_t index) {
    constexpr auto relaxed = cuda::std::memory_order_relaxed;
    const std::uint64_t mine = of(fault, index).first_fault;
    const cuda::std::atomic_ref<std::uint64_t> first{first_fault};
    for (auto seen = first.load(relaxed); mine < seen;) {
      if (first.compare_exchange_weak(seen, mine, relaxed)) break;
    }
  }

  // Given how many weights can be drawn, and how many must.
  [[nodiscard]] THRAND_INLINE input_status verdict(std::int64_t drawable = 0,
                                                   std::int64_t needed = 0) const {
    if (first_fault != no_fault) {
      return {static_cast<input_fault>(first_fault & 0xff),
              static_cast<std::int64_t>(first_fault >> 8)};
    }
    if (drawable >= needed) return {};
    return {drawable == 0 ? input_fault::all_weights_zero : input_fault::too_few_weights, drawable};
  }

  static constexpr int no_exponent = weight<double>::least_exponent - 1;

  std::uint64_t first_fault = no_fault;  // the index, and then the fault
  int top_exponent = no_exponent;        // of the weights that can be drawn
};

struct give_verdict {
  const survey* found;
  input_status* status;
  bool needs_a_weight = false;

  THRAND_INLINE void operator()() const {
    deliver(status, found->verdict(found->top_exponent != survey::no_exponent, needs_a_weight));
  }
};

}  // namespace thrand::detail
