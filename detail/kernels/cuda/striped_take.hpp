// A thread's load can be more than its sink writes at once. Each store of a warp would then leave
// gaps, which costs up to two thirds of the speed. So the warp first deals its values out anew.
#pragma once

#include <thrand/detail/kernels/cuda/modes.hpp>
#include <thrand/detail/kernels/cuda/special_modes.hpp>

#include <bit>
#include <cstdint>
#include <cstring>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <type_traits>

namespace thrand::detail {

// So many values, in the widest units, which a compiler moves whole.
template <class T, int Items, int Bytes = Items * sizeof(T)>
struct alignas(min_of(Bytes, vector_bytes)) packed_items {
  using unit = std::conditional_t<Bytes == 1, std::uint8_t,
                                  std::conditional_t<Bytes == 2, std::uint16_t, std::uint32_t>>;

  __device__ __forceinline__ void set(int i, const T& x) {
    memcpy(reinterpret_cast<char*>(units) + i * sizeof x, &x, sizeof x);
  }

  __device__ __forceinline__ T operator[](int i) const {
    T x;
    memcpy(static_cast<void*>(&x), reinterpret_cast<const char*>(units) + i * sizeof x, sizeof x);
    return x;
  }

  unit units[Bytes / sizeof(unit)];
};

template <class T, int Items>
concept fits_stripes = travels_between_threads<T> && std::is_default_constructible_v<T> &&
                       std::has_single_bit(Items * sizeof(T)) && Items * sizeof(T) <= 32;

// One array for all the modes of a kernel.
template <class Load, class Kernel>
__device__ __forceinline__ Load* loads_of_block() {
  __shared__ Load loads[block_threads];
  return loads;
}

// `sink.take`, for all threads of a warp, with neighbouring loads.
template <class Mode, class Source, class Sink, class Cursor>
__device__ __forceinline__ void take_in_warp(Sink& sink, std::int64_t position, Cursor& values) {
  using T = std::remove_const_t<decltype(values[0])>;
  constexpr int items = Mode::items_per_load;
  if constexpr (consume_tuning<Source, Sink>::stripes(items) && fits_stripes<T, items>) {
    constexpr int size = Sink::vector_size;
    using piece = packed_items<T, size>;
    auto* const loads = loads_of_block<packed_items<T, items>, kernel_of<Source, Sink>>();

    packed_items<T, items> own{};
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < items; ++i) own.set(i, values[i]);
    __syncwarp();
    loads[threadIdx.x] = own;
    __syncwarp();

    const auto lane = static_cast<int>(threadIdx.x % warp_threads);
    const auto* const pieces = reinterpret_cast<const piece*>(loads + threadIdx.x - lane) + lane;
    position -= std::int64_t{lane} * (items - size);
    THRAND_DETAIL_UNROLL
    for (int row = 0; row < items / size * 32; row += 32) {
      const piece dealt = pieces[row];
      sink.template take<kernel_mode<size, true>>(position + std::int64_t{row} * size, dealt, size);
    }
  } else {
    sink.template take<Mode>(position, values, items);
  }
}

}  // namespace thrand::detail
