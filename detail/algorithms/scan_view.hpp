// From a view and an output to a scan.
#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/fusion/scan_job.hpp>
#include <thrand/detail/iterators/in_order.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/detail/views/leaves.hpp>
#include <thrand/execution/exec_policy.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// Assigning to such an element would compile, if it is a class, and change only a temporary.
template <class It>
constexpr bool is_computed();

template <class It>
inline constexpr bool wraps_computed = false;
template <template <class...> class Adaptor, class... Argument>
inline constexpr bool wraps_computed<Adaptor<Argument...>> = (is_computed<Argument>() || ...);
template <class F, class Base, class... Rest>
inline constexpr bool wraps_computed<thrust::transform_iterator<F, Base, Rest...>> =
    std::is_base_of_v<wrapping_functor, F> || is_computed<Base>();

template <class It>
constexpr bool is_computed() {
  if constexpr (permuting<It>) {
    return is_computed<typename permutation_parts<It>::elements_type>();
  } else {
    const bool is_leaf = is_random<It> && !names_random<It>;
    return is_leaf || wraps_computed<It>;
  }
}

template <class T, class Output>
constexpr bool check_output() {
  using plain = thrust::try_unwrap_contiguous_iterator_t<typename Output::iterator>;
  constexpr bool writable = !is_computed<plain>() && requires(plain to, T x) { *to = x; };
  static_assert(writable, "thrand: the elements cannot be assigned to this output");
  return writable;
}

template <scan_kind Kind, class T, class Policy, class View, class Output, class Op>
void scan_view(
    const Policy& exec, const View& input, const Output& output,
    const maybe<std::conditional_t<Kind == scan_kind::copy, nothing, T>, std::int64_t>& init,
    const Op& op, std::int64_t* total) {
  if constexpr (!tree_value<T>) {
    static_assert(never<T>,
                  "thrand: an element must be default constructible, and at most 768 bytes");
  } else if constexpr (check_output<T, Output>()) {
    const auto out = thrust::try_unwrap_contiguous_iterator(output.begin());
    using job = scan_job<Kind, is_filtered<View>, T, Op, std::remove_const_t<decltype(out)>>;
    const std::int64_t n = positions_of(input);
    std::int64_t limit = n;
    if constexpr (is_filtered<View>) limit = min_of(limit, input.limit());
    const std::int64_t room = min_of(output.size(), limit);
    if constexpr (is_filtered<View>) {
      require(!detail::overlap(input.candidates().begin(), n, out, room),
              "thrand: after a filter, the output must not overlap the input: use to_uvector");
    } else {
      detail::require_apart_or_in_step(input.begin(), n, out);
    }
    in_order order{exec};
    order.reads(input).writes(output);
    detail::scan_source(detail::policy_of(exec), detail::leaves_of(input, present<T>{}), n,
                        job{init, op, out, room, limit, total});
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
