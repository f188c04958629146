// How a consumer that does not count its way through a view reads it.
#pragma once

#include <thrand/detail/algorithms/scan_view.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cstdint>
#include <cuda/std/optional>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class T>
struct element_before {
  const T* elements;
  const std::int64_t* end;

  THRAND_DETAIL_INLINE cuda::std::optional<T> operator()(std::int64_t i) const {
    if (i >= *end) return {};
    return elements[i];
  }
};

// Calls consume(view), in order with the containers under it. Only a scan can tell where `take`
// ends after a filter, so those elements are copied first.
template <class Policy, class View, class Consume>
void with_input(const Policy& exec, const View& input, const Consume& consume) {
  in_order order{exec};
  order.reads(input);
  if constexpr (is_limited<View>) {
    using value_type = typename View::value_type;
    const std::int64_t most = min_of(input.limit(), positions_of(input));
    const scratch<value_type, Policy> taken{detail::policy_of(exec), most + 1};
    const scratch<std::int64_t, Policy> count{detail::policy_of(exec), 1};
    detail::scan_view<scan_kind::copy, value_type>(exec, input, views::counted(taken.data(), most),
                                                   {}, nothing{}, count.data());
    const element_before<value_type> element{taken.data(), count.data()};
    consume(filtered_view{
        view{thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>{0}, element),
             most}});
  } else {
    consume(input);
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
