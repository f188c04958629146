#pragma once

#include <thrand/detail/fusion/serial.hpp>
#include <thrand/detail/fusion/source.hpp>
#include <thrand/detail/kernels/cuda/shared_table.hpp>
#include <thrand/detail/kernels/cuda/store.hpp>

#include <cstring>
#include <cuda/std/utility>
#include <type_traits>

namespace thrand::detail {

// A random source brings these, so that containers need nothing of the random side.
template <class Sequence, int Items>
class aligned_cursor;
template <class Sequence, int Items>
class unaligned_cursor;

// How the library's kernels read. With TableCopies in shared memory, all threads of a block make
// their cursors together, once.
template <int Items, bool Aligned, int TableCopies = 0, class Kernel = void>
struct kernel_mode {
  static constexpr int items_per_load = Items;
  static constexpr bool aligned = Aligned;
  static constexpr bool stores_vectors = true;
  // Whether each warp needs a range of its own, and whether a cursor takes long to make.
  static constexpr bool is_by_warp = false;
  static constexpr bool has_set_up = false;

  using alone = kernel_mode<Items, Aligned>;

  template <class Sequence>
  using placed = std::conditional_t<TableCopies != 0 && has_table<Sequence>,
                                    with_shared_table<Sequence, TableCopies, Kernel>, Sequence>;
  template <class Sequence>
  using random_cursor = std::conditional_t<Aligned, aligned_cursor<placed<Sequence>, Items>,
                                           unaligned_cursor<Sequence, Items>>;

  THRAND_DETAIL_INLINE static constexpr int loop_limit(int /*count*/) { return Items; }

  // Being device code, this makes a host-only functor a compile error and not an empty kernel.
  template <class F, class... X>
  __device__ __forceinline__ static decltype(auto) call([[maybe_unused]] F& f,
                                                        [[maybe_unused]] X&&... x) {
    return f(cuda::std::forward<X>(x)...);
  }

  template <class T>
  __device__ __forceinline__ static void store(T* out, const T (&values)[Items]) {
    uint4 vectors[sizeof values / vector_bytes];
    memcpy(vectors, values, sizeof values);
    auto* to = reinterpret_cast<uint4*>(out);
    THRAND_DETAIL_UNROLL
    for (const uint4& vector : vectors) store_vector(to++, vector);
  }
};

// How one thread reads when a user's kernel calls Thrust.
template <int Items>
struct thread_mode : serial_mode_base {
  static constexpr int items_per_load = Items;

  template <class Sequence>
  using random_cursor = unaligned_cursor<Sequence, Items>;

  THRAND_DETAIL_INLINE static constexpr int loop_limit(int /*count*/) { return Items; }

  template <class T, class Cursor, class Op>
  THRAND_DETAIL_INLINE static T reduce_load(Cursor& values, int count, Op& op) {
    return unrolled_tree<thread_mode, T>(values, count, op);
  }
};

static_assert(mode<kernel_mode<4, true>> && serial_mode<thread_mode<4>>);

}  // namespace thrand::detail
