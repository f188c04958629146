#pragma once

#include <thrand/detail/views/element_call.hpp>
#include <thrand/detail/views/stage.hpp>

#include <cuda/std/optional>
#include <type_traits>
#include <utility>

namespace thrand {
namespace detail {

template <class F, class T>
struct filter_step {
  F keeps;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE cuda::std::optional<T> apply(const T& x) const {
    // Written with two returns, this costs a GPU four more instructions.
    cuda::std::optional<T> kept{cuda::std::in_place, x};
    if (!detail::call_on_element<Mode>(keeps, x)) kept.reset();
    return kept;
  }
};

template <class F>
struct filter_stage {
  F keeps;

  template <class View, class T = typename View::value_type>
  auto operator()(const View& input) const {
    if constexpr (!check_stage_functor<F, T>()) {
      return input;
    } else if constexpr (!std::is_integral_v<element_result<F, T>>) {
      static_assert(never<F>, "thrand: the functor of a filter must return bool");
      return input;
    } else if constexpr (is_limited<View>) {
      static_assert(never<F>, "thrand: once take has followed a filter, no other filter can");
      return input;
    } else {
      return filtered_view{
          detail::with_step<cuda::std::optional<T>>(input, filter_step<F, T>{keeps})};
    }
  }
};

}  // namespace detail

namespace views {

/// `range | filter(keeps)` has the elements for which keeps(x) is true, in their order. Only
/// transform, filter, take and consumers can follow it.
template <class F>
[[nodiscard]] auto filter(F keeps) {
  return detail::pipes::stage<detail::filter_stage<F>>{{keeps}};
}

template <class Range, class F>
[[nodiscard]] auto filter(Range&& range, F keeps) {
  return views::filter(keeps)(std::forward<Range>(range));
}

}  // namespace views
}  // namespace thrand
