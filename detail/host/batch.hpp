// How the CPU reads: a batch at a time, of a size that fits the cache.
#pragma once

#include <thrand/detail/serial.hpp>

namespace thrand::detail {

inline constexpr int batch_size = 1024;

// A random source brings it.
template <class Sequence>
class batch_cursor;

// Makes the compiler forget how the values at an address were computed.
inline void forget_origin(const void* address) { asm volatile("" : : "r"(address) : "memory"); }

struct batch_mode : serial_mode {
  static constexpr int run = batch_size;

  template <class Sequence>
  using random_cursor = batch_cursor<Sequence>;

  THRAND_INLINE static constexpr int loop_limit(int count) { return count; }

  // Under -ffast-math a compiler would regroup the sums of a tree or a scan, if it saw two in a
  // row.
#if defined(__ASSOCIATIVE_MATH__) || defined(__FAST_MATH__)
  THRAND_ANY_SPACE
  template <class F, class... X>
  THRAND_INLINE static decltype(auto) call(F& f, X&&... x) {
    if constexpr (real<decltype(f(cuda::std::forward<X>(x)...))>) {
      return fence(f(cuda::std::forward<X>(x)...));
    } else {
      return f(cuda::std::forward<X>(x)...);
    }
  }
#endif

  template <class T, class Cursor, class Op>
  static T reduce_run(Cursor& values, int count, Op& op) {
    T leaves[run];
    for (int i = 0; i < count; ++i) leaves[i] = leaf<T>(values[i]);
    // Or a sum could be fused with the product that made its leaf.
    forget_origin(leaves);
    return reduce_level(leaves, count, op);
  }

 private:
  // A level at a time, into a new array, which compilers vectorize.
  template <class T, int Size, class Op>
  static T reduce_level(const T (&level)[Size], [[maybe_unused]] int count,
                        [[maybe_unused]] Op& op) {
    if constexpr (Size == 1) {
      return level[0];
    } else {
      T next[Size / 2];
      const long pairs = min_of(count, Size) / 2;
      for (long i = 0; i < pairs; ++i)
        next[i] = combine<serial_mode>(op, level[2 * i], level[2 * i + 1]);
      if (count < Size && count % 2 != 0) next[pairs] = level[count - 1];
      // Also keeps GCC from warning about the entries past the count.
      forget_origin(next);
      return reduce_level(next, (count + 1) / 2, op);
    }
  }
};

}  // namespace thrand::detail
