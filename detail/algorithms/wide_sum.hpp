// Sums of integers that cannot wrap. They are added in 128 bits, and the total must fit its type.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/base/report_fault.hpp>
#include <thrand/detail/views/parts.hpp>

#include <cstddef>
#include <cuda/std/limits>
#include <new>
#include <type_traits>
#include <utility>

namespace thrand::detail {

struct widen_integer {
  template <class T>
  THRAND_DETAIL_INLINE auto operator()(const T& x) const {
    if constexpr (integer<T> || std::is_same_v<T, bool>) {
      return static_cast<__int128_t>(x);  // NOLINT(bugprone-signed-char-misuse): the sign extends
    } else {
      return x;
    }
  }
};

using widen_integers = part_by_part<widen_integer>;

template <class T>
using wide_sum = std::invoke_result_t<widen_integers, T>;

struct narrow_integer {
  template <class T, class Wide>
  THRAND_DETAIL_INLINE T operator()(const T& /*like*/, const Wide& total) const {
    const auto narrow = static_cast<T>(total);
    if constexpr (std::is_integral_v<T>) {
      if (narrow != total) {
        report_fault("thrand: a sum of integers overflows the type of its result", -1,
                     fault_kind::overflow);
      }
    }
    return narrow;
  }
};

template <class T>
THRAND_DETAIL_INLINE T narrowed(const wide_sum<T>& total) {
  return part_by_part<narrow_integer>{}(T{}, total);
}

// The last step of a reduction.
template <class T>
struct store_narrowed {
  T* to;
  THRAND_DETAIL_INLINE void operator()(const wide_sum<T>& total) const {
    new (to) T(narrowed<T>(total));
  }
};

// The binary digits of the widest integer among the parts of an element, or 0 if it has none.
template <class T>
constexpr int integer_digits() {
  if constexpr (has_parts<T>) {
    return []<std::size_t... I>(std::index_sequence<I...> /*each*/) {
      return max_of(0, integer_digits<cuda::std::tuple_element_t<I, T>>()...);
    }(parts_of<T>{});
  } else if constexpr (std::is_integral_v<T>) {
    return cuda::std::numeric_limits<T>::digits;
  } else {
    return 0;
  }
}

// The source of what a functor makes of each element of another.
template <class F, class Element>
struct convert_with {
  template <class Mode, class X>
  [[nodiscard]] THRAND_DETAIL_INLINE auto apply(X&& x) const {
    const Element& element = x;
    return F{}(element);
  }
};

}  // namespace thrand::detail
