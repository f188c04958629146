// A permutation as a source. The items of a load go through the network side by side.
#pragma once

#include <thrand/detail/fusion/contracts.hpp>
#include <thrand/detail/sampling/permutation.hpp>
#include <thrand/detail/simd/batch_cursor.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

template <class T, bool Inverse, int Items>
struct shuffle_cursor {
  THRAND_DETAIL_INLINE shuffle_cursor(const permutation& order, std::uint64_t index)
      : order{order}, index{index} {}

  THRAND_DETAIL_INLINE void load(int /*count*/) { order.at_consecutive<Inverse>(index, values); }
  THRAND_DETAIL_INLINE T operator[](int i) const { return static_cast<T>(values[i]); }
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) { index += n; }

  permutation order;
  std::uint64_t index;
  std::uint64_t values[Items]{};
};

// On the CPU, in groups that the compiler vectorizes.
template <class T, bool Inverse>
struct shuffle_cursor<T, Inverse, batch_size> {
  static constexpr int group = 64;

  shuffle_cursor(const permutation& order, std::uint64_t index) : order{order}, index{index} {}

  void load(int count) {
    const auto fill = [&](auto... /*isa*/) __attribute__((always_inline)) {
      int i = 0;
      for (; i + group <= count; i += group)
        order.at_consecutive<Inverse>(index + i, values[i / group]);
      for (; i < count; ++i) values[i / group][i % group] = order.at<Inverse>(index + i);
    };
#ifdef THRAND_DETAIL_X86
    const simd_level level = current_simd_level().load(std::memory_order_relaxed);
    if (has_real_lanes(level)) return run_at(level, fill);
#endif
    fill();
  }

  T operator[](unsigned i) const { return static_cast<T>(values[i / group][i % group]); }
  void advance(std::uint32_t n) { index += n; }

  permutation order;
  std::uint64_t index;
  std::uint64_t values[batch_size / group][group];
};

template <class T, class Key, bool Inverse>
struct shuffle_source {
  static constexpr int packet_size = 4;
  static constexpr bool reads_memory = false;
  static constexpr bool is_costly = true;
  static constexpr bool is_slower_than_memory = is_costly;
  static constexpr bool may_fault = true;

  keyed_permutation<Key> order;
  std::uint64_t index;

  THRAND_DETAIL_ANY_SPACE
  template <class F>
  [[nodiscard]] THRAND_DETAIL_INLINE auto identity(const F& f) const {
    return f(order, index);
  }

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t /*first*/,
                                                     std::uint32_t /*count*/) const {
    return true;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    return shuffle_cursor<T, Inverse, Mode::items_per_load>{
        order.get(), index + static_cast<std::uint64_t>(first) + offset};
  }
};

}  // namespace thrand::detail
