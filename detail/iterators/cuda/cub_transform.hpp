// cub::DeviceTransform has no tile load, but its kernel calls its body unqualified. These overloads
// take the place of that, and differ from CUB's only by a constraint.
#pragma once

#include <thrand/detail/iterators/store.hpp>

#if THRAND_DETAIL_KNOWN_CCCL(300000)

#include <cub/device/dispatch/dispatch_transform.cuh>

#include <cstdint>
#include <cuda/std/type_traits>
#include <type_traits>

namespace thrand::detail {

template <class Source, class Sink>
__device__ __forceinline__ void consume_cub_tile(const Source& source, Sink sink, std::int64_t n,
                                                 int per_thread) {
  using tuning = consume_tuning<Source, Sink>;
  using fast = kernel_mode<tuning::items_per_load, true>;
#if __CUDA_ARCH__ >= 900
  // CUB lets this kernel start before the one ahead of it has ended.
  cudaGridDependencySynchronize();
#endif
  const std::uint32_t tile = blockDim.x * per_thread;
  const auto first = static_cast<std::int64_t>(std::uint64_t{blockIdx.x} * tile);
  const auto size = static_cast<std::uint32_t>(min_of<std::int64_t>(n - first, tile));
  if (size % tuning::items_per_load == 0 && sink.is_aligned(first) &&
      source.template is_aligned<fast>(first, size)) {
    consume_tile<fast>(source, sink, first, size, blockDim.x);
  } else {
    consume_tile<kernel_mode<tuning::unaligned_items, false>>(source, sink, first, size,
                                                              blockDim.x);
  }
}

template <class F, class Out, class... It>
__device__ __forceinline__ void transform_cub_tile(std::int64_t n, int per_thread, const F& f,
                                                   const Out& out, const It&... inputs) {
  detail::consume_cub_tile(detail::transformed(f, inputs...), detail::make_sink(out), n,
                           per_thread);
}

template <class... It>
concept any_has_packets = (has_packets<It> || ...);

}  // namespace thrand::detail

namespace thrand::detail::overloads {

#if THRUST_VERSION < 300100

template <class Policy, class Offset, class F, class Out, class... It>
  requires any_has_packets<It...>
__device__ void transform_kernel_impl(
    cuda::std::integral_constant<cub::detail::transform::Algorithm,
                                 cub::detail::transform::Algorithm::prefetch> /*algorithm*/,
    Offset n, int per_thread, F f, Out out, It... inputs) {
  detail::transform_cub_tile(n, per_thread, f, out, inputs...);
}

#elif THRUST_VERSION < 300200

template <class Policy, class Offset, class F, class Out, class... It>
  requires any_has_packets<It...>
__device__ void transform_kernel_prefetch(Offset n, int per_thread, F f, Out out, It... inputs) {
  detail::transform_cub_tile(n, per_thread, f, out, inputs...);
}

#else

// The template parameters that carry CUB's tuning.
#if THRUST_VERSION < 300300
#define THRAND_DETAIL_PREFETCH_TUNING class
#define THRAND_DETAIL_VECTOR_TUNING class
#elif THRUST_VERSION < 300400
#define THRAND_DETAIL_PREFETCH_TUNING int
#define THRAND_DETAIL_VECTOR_TUNING int, int, int
#else
#define THRAND_DETAIL_PREFETCH_TUNING int, int, int
#define THRAND_DETAIL_VECTOR_TUNING int, int, int, int, int
#endif

template <THRAND_DETAIL_PREFETCH_TUNING, class Offset, class Holds, class F, class Out, class... It>
  requires any_has_packets<It...>
__device__ void transform_kernel_prefetch(Offset n, int per_thread, Holds holds, F f, Out out,
                                          It... inputs) {
  const auto writes = detail::map(assign_if<Holds, F>{holds, f}, detail::places_of(out),
                                  detail::make_source(inputs)...);
  detail::consume_cub_tile(writes, effect_sink{}, n, per_thread);
}

template <THRAND_DETAIL_VECTOR_TUNING, class Offset, class F, class Out, class... It>
  requires any_has_packets<It...>
__device__ void transform_kernel_vectorized(Offset n, int per_thread, bool /*can_vectorize*/, F f,
                                            Out out, It... inputs) {
  detail::transform_cub_tile(n, per_thread, f, out, inputs...);
}

#undef THRAND_DETAIL_PREFETCH_TUNING
#undef THRAND_DETAIL_VECTOR_TUNING

#endif

}  // namespace thrand::detail::overloads

#endif
