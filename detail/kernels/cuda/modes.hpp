#pragma once

#include <thrand/detail/fusion/serial.hpp>
#include <thrand/detail/fusion/source.hpp>

#include <cstring>
#include <cuda/std/utility>
#include <type_traits>

namespace thrand::detail {

// A random source brings these, so that containers need nothing of the random side.
template <class Sequence, int Run>
class aligned_cursor;
template <class Sequence, int Run>
class ragged_cursor;

// How the library's kernels read.
template <int Run, bool Aligned>
struct kernel_mode {
  static constexpr int run = Run;
  static constexpr bool aligned = Aligned;
  static constexpr bool stores_vectors = true;

  template <class Sequence>
  using random_cursor =
      std::conditional_t<Aligned, aligned_cursor<Sequence, Run>, ragged_cursor<Sequence, Run>>;

  // A constant, so that loops over a run unroll.
  THRAND_INLINE static constexpr int loop_limit(int /*count*/) { return Run; }

  // Being device code, this makes a host-only functor a compile error and not an empty kernel.
  template <class F, class... X>
  __device__ __forceinline__ static decltype(auto) call(F& f, X&&... x) {
    return f(cuda::std::forward<X>(x)...);
  }

  template <class T>
  __device__ __forceinline__ static void store(T* out, const T (&values)[Run]) {
    uint4 vectors[sizeof values / vector_bytes];
    memcpy(vectors, values, sizeof values);
    auto* to = reinterpret_cast<uint4*>(out);
    THRAND_UNROLL
    for (const uint4& vector : vectors) *to++ = vector;
  }
};

// How one thread reads when a user's kernel calls Thrust.
template <int Run>
struct thread_mode : serial_mode {
  static constexpr int run = Run;

  template <class Sequence>
  using random_cursor = ragged_cursor<Sequence, Run>;

  THRAND_INLINE static constexpr int loop_limit(int /*count*/) { return Run; }

  template <class T, class Cursor, class Op>
  THRAND_INLINE static T reduce_run(Cursor& values, int count, Op& op) {
    return unrolled_tree<thread_mode, T>(values, count, op);
  }
};

}  // namespace thrand::detail
