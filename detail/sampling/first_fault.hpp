#pragma once

#include <thrand/detail/sampling/weight.hpp>

#include <cstdint>
#include <cuda/std/atomic>

namespace thrand::detail {

// Of the faults found among weights or offsets, the one with the lowest index.
struct first_fault {
  static constexpr std::int64_t most_elements = std::int64_t{1} << 40;
  static constexpr std::uint64_t no_fault = ~std::uint64_t{0};

  THRAND_DETAIL_INLINE static first_fault of(input_fault fault, std::int64_t index) {
    if (fault == input_fault::none) return {};
    return {static_cast<std::uint64_t>(index) << 8 | static_cast<std::uint8_t>(fault)};
  }

  THRAND_DETAIL_INLINE friend first_fault operator+(const first_fault& a, const first_fault& b) {
    return {min_of(a.packed, b.packed)};
  }

  // Any number of threads may call this at once.
  THRAND_DETAIL_INLINE void note(input_fault fault, std::int64_t index) {
    constexpr auto relaxed = cuda::std::memory_order_relaxed;
    const std::uint64_t mine = of(fault, index).packed;
    const cuda::std::atomic_ref<std::uint64_t> first{packed};
    for (auto seen = first.load(relaxed); mine < seen;) {
      if (first.compare_exchange_weak(seen, mine, relaxed)) break;
    }
  }

  // Given how many weights can be drawn, and how many must.
  [[nodiscard]] THRAND_DETAIL_INLINE input_status status(std::int64_t drawable = 0,
                                                         std::int64_t needed = 0) const {
    if (packed != no_fault) {
      return {static_cast<input_fault>(packed & 0xff), static_cast<std::int64_t>(packed >> 8)};
    }
    if (drawable >= needed) return {};
    return {drawable == 0 ? input_fault::all_weights_zero : input_fault::too_few_weights, drawable};
  }

  std::uint64_t packed = no_fault;  // the index, and then the fault
};

struct deliver_status {
  const first_fault* found;
  input_status* status;

  THRAND_DETAIL_INLINE void operator()() const { deliver(status, found->status()); }
};

}  // namespace thrand::detail
