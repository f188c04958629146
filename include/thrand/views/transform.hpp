#pragma once

#include <thrand/detail/views/element_call.hpp>
#include <thrand/detail/views/stage.hpp>

#include <cuda/std/optional>
#include <type_traits>
#include <utility>

namespace thrand {
namespace detail {

template <class F, class T>
struct transform_step {
  F f;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE element_result<F, T> apply(const T& x) const {
    return detail::call_on_element<Mode>(f, x);
  }
};

template <class F>
struct transform_stage {
  F f;

  template <class View, class T = typename View::value_type>
  auto operator()(const View& input) const {
    if constexpr (!check_stage_functor<F, T>()) {
      return input;
    } else if constexpr (is_filtered<View>) {
      using result = cuda::std::optional<element_result<F, T>>;
      const auto candidates = detail::with_step<result>(input, transform_step<F, T>{f});
      if constexpr (is_limited<View>) {
        return filtered_view{candidates, input.limit()};
      } else {
        return filtered_view{candidates};
      }
    } else {
      return detail::with_step<element_result<F, T>>(input, transform_step<F, T>{f});
    }
  }
};

}  // namespace detail

namespace views {

/// `range | transform(f)` has f(x) for each element x. Unless f takes a tuple whole, it is given
/// the parts.
template <class F>
[[nodiscard]] auto transform(F f) {
  return detail::pipes::stage<detail::transform_stage<F>>{{f}};
}

template <class Range, class F>
[[nodiscard]] auto transform(Range&& range, F f) {
  return views::transform(f)(std::forward<Range>(range));
}

}  // namespace views
}  // namespace thrand
