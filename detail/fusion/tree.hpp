// The fixed tree of every reduction: neighbours combine in pairs, level by level, and an odd one at
// the end of a level moves up unchanged. So any range of 2^k positions that starts at a multiple
// of 2^k is a subtree, and a back end is free to cut the work there.
#pragma once

#include <thrand/detail/base/report_fault.hpp>
#include <thrand/detail/math/number.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/functional>
#include <functional>
#include <new>
#include <type_traits>

namespace thrand::detail {

// Room for the summaries of 16 floats.
inline constexpr std::size_t most_tree_bytes = 768;

// What the tree can accumulate. Thrust reduces other types its own way.
template <class T>
concept tree_value = std::is_default_constructible_v<T> && std::is_trivially_destructible_v<T> &&
                     sizeof(T) <= most_tree_bytes;

template <class Op, class T>
concept plus_of = std::same_as<Op, cuda::std::plus<>> || std::same_as<Op, cuda::std::plus<T>> ||
                  std::same_as<Op, std::plus<>> || std::same_as<Op, std::plus<T>>;

// Adds a value of any type.
template <class Op>
inline constexpr bool is_addition = std::same_as<Op, cuda::std::plus<>>;

// The sum of one load then fits 32 bits, in any order.
template <class T, class Op, class Item>
concept counts_bools = std::same_as<Item, bool> && std::same_as<T, std::int64_t> && is_addition<Op>;

template <class Element, class T>
concept drops_fractions = integer<T> && std::is_floating_point_v<widened<Element>>;

#define THRAND_DETAIL_DROPS_FRACTIONS \
  "thrand: an integer init or result would drop the fraction of each element: write 0.f or 0.0"

// The usual last step of a reduction.
template <class T>
struct store_at {
  T* to;
  THRAND_DETAIL_INLINE void operator()(const T& x) const { new (to) T(x); }
};

// An element as the type of the result, which is a fault if a signed integer cannot hold it.
THRAND_DETAIL_ANY_SPACE
template <class T, class X>
THRAND_DETAIL_INLINE T leaf(X&& x) {
  using element = std::remove_cvref_t<X>;
  static_assert(!drops_fractions<element, T>, THRAND_DETAIL_DROPS_FRACTIONS);
  if constexpr (integer<T> && std::is_signed_v<T> && integer<element>) {
    if (!fits<T>(x)) {
      report_fault("thrand: an element of a reduction overflows the type of init", -1,
                   fault_kind::overflow);
    }
  }
  // A cast alone would also make an aggregate from its first member.
  static_assert(std::is_convertible_v<X, T>,
                "thrand: a reduction needs elements that convert to the type of init");
  return static_cast<T>(static_cast<X&&>(x));
}

// The base of a functor that wraps a user's, and so has `apply<Mode>(x...)` to call it in a mode's
// way.
struct wrapping_functor {};

// A node of the tree. A GPU would fuse a plain sum with the product that made its operand.
THRAND_DETAIL_ANY_SPACE
template <class Mode, class T, class Op>
THRAND_DETAIL_INLINE T combine([[maybe_unused]] Op& op, const T& left, const T& right) {
#ifdef __CUDA_ARCH__
  constexpr bool is_bare_sum = real<T> && plus_of<Op, T>;
#else
  constexpr bool is_bare_sum = false;
#endif
  if constexpr (is_bare_sum) {
    return add(left, right);
  } else if constexpr (std::is_base_of_v<wrapping_functor, Op>) {
    return op.template apply<Mode>(left, right);
  } else {
    return static_cast<T>(Mode::call(op, left, right));
  }
}

// A subtree with gaps: `count` says whether it has any elements, or how many.
template <class T, class Count = bool>
struct maybe {
  T value;
  Count count;

  template <class Other>
  THRAND_DETAIL_INLINE operator maybe<T, Other>() const {
    return {value, static_cast<Other>(count)};
  }
};

// The leaf for an operator that has no neutral value.
template <class T>
struct present {
  THRAND_DETAIL_ANY_SPACE
  template <class X>
  THRAND_DETAIL_INLINE maybe<T> operator()(const X& x) const {
    return {detail::leaf<T>(x), true};
  }
};

// The value of a subtree whose elements are only counted.
struct nothing {};

// As a base, it takes no room.
template <class Count>
struct maybe<nothing, Count> : nothing {
  static constexpr nothing value{};
  Count count;

  template <class Other>
  THRAND_DETAIL_INLINE operator maybe<nothing, Other>() const {
    return {{}, static_cast<Other>(count)};
  }
};

// The operator never sees a gap.
THRAND_DETAIL_ANY_SPACE
template <class Mode, class T, class Count, class Op>
THRAND_DETAIL_INLINE maybe<T, Count> combine([[maybe_unused]] Op& op, const maybe<T, Count>& left,
                                             const maybe<T, Count>& right) {
  const auto count = static_cast<Count>(std::is_same_v<Count, bool> ? left.count | right.count
                                                                    : left.count + right.count);
  if constexpr (std::is_same_v<T, nothing>) {
    return {{}, count};
  } else {
    if (!right.count) return {left.value, count};
    if (!left.count) return {right.value, count};
    return {combine<Mode>(op, left.value, right.value), count};
  }
}

// A wrapping operator that picks the better of two operands, so that their grouping changes
// nothing.
template <class Op>
concept choosing = requires { requires Op::only_chooses; };

// The result of a reduction. A choice needs `init` only for an empty range.
THRAND_DETAIL_ANY_SPACE
template <class Mode, class T, class Op>
THRAND_DETAIL_INLINE T with_init([[maybe_unused]] Op& op, [[maybe_unused]] const T& init,
                                 const T& tree) {
  if constexpr (choosing<Op>) {
    return tree;
  } else {
    return combine<Mode>(op, init, tree);
  }
}

// The subtree over elements First to First + Size of a load, without those from `count` on.
THRAND_DETAIL_ANY_SPACE
template <class Mode, class T, int Size = Mode::items_per_load, int First = 0, class Cursor,
          class Op>
THRAND_DETAIL_INLINE T unrolled_tree(Cursor& values, [[maybe_unused]] int count,
                                     [[maybe_unused]] Op& op) {
  if constexpr (Size == 1) {
    return leaf<T>(values[First]);
  } else if constexpr (counts_bools<T, Op, decltype(values[0])>) {
    auto narrow = unrolled_tree<Mode, std::uint32_t, Size, First>(values, count, op);
#ifdef __CUDA_ARCH__
    // A GPU adds 32 bits at a time, but nvcc would widen every sum again.
    asm("" : "+r"(narrow));
#endif
    return narrow;
  } else {
    constexpr int half = Size / 2;
    const T left = unrolled_tree<Mode, T, half, First>(values, count, op);
    if (count <= First + half) return left;
    return combine<Mode>(op, left, unrolled_tree<Mode, T, half, First + half>(values, count, op));
  }
}

// The tree over up to 2^Height subtrees of one size, given in order. The last may be smaller. The
// caller counts them, since a count in here would follow the array out of a GPU's registers.
template <class Mode, class T, int Height>
class tree_builder {
 public:
  using counter = std::conditional_t<(Height < 32), std::uint32_t, std::uint64_t>;

  // Constructing every level would cost a GPU thread more than a short range does.
  THRAND_DETAIL_INLINE tree_builder() {}  // NOLINT(modernize-use-equals-default)

  // Adds a subtree that stands for 2^height pushes, of which `pushed` is a multiple. Returns the
  // largest subtree that ends with it.
  THRAND_DETAIL_ANY_SPACE
  template <class Op>
  THRAND_DETAIL_INLINE const T& push(counter pushed, T subtree, Op& op, int height = 0) {
    T* level = waiting_ + height;
    THRAND_DETAIL_NO_UNROLL
    for (counter bits = pushed >> height; bits % 2 != 0; bits /= 2) {
      subtree = combine<Mode>(op, *level++, subtree);
    }
    return *new (level) T(subtree);
  }

  // Needs at least one push.
  THRAND_DETAIL_ANY_SPACE
  template <class Op>
  [[nodiscard]] THRAND_DETAIL_INLINE T root(counter pushed, Op& op) const {
    const T* level = waiting_;
    counter bits = pushed;
    THRAND_DETAIL_NO_UNROLL
    for (; bits % 2 == 0; bits /= 2) ++level;
    T result = *level;
    THRAND_DETAIL_NO_UNROLL
    while ((bits /= 2) != 0) {
      ++level;
      if (bits % 2 != 0) result = combine<Mode>(op, *level, result);
    }
    return result;
  }

 private:
  // Bit k of the count says whether a subtree of 2^k pushes waits at level k.
  union {
    T waiting_[Height + 1];
  };
};

}  // namespace thrand::detail
