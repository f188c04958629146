// Where a call that does not wait leaves its result.
#pragma once

#include <thrand/detail/algorithms/add_parts.hpp>
#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/algorithms/wide_sum.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/detail/iterators/in_order.hpp>
#include <thrand/detail/iterators/make_source.hpp>
#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/memory/scalar.hpp>

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cstdint>
#include <iterator>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A scalar, or a contiguous iterator to device memory, which is taken to follow the policy's
// stream.
template <class T>
struct result_place {
  template <class Policy>
  result_place(scalar<T>& result, const Policy& /*exec*/)
      : address{result.data()}, keeper{owner_of(result)} {
    check_in_reach<Policy, thrust::device_ptr<T>>();
  }
  template <class Policy>
  result_place(host_scalar<T>& result, const Policy& /*exec*/) : address{result.data()} {
    static_assert(host_policy<Policy>, "thrand: this result is on the host");
  }
  template <class It, class Policy>
  result_place(It result, const Policy& /*exec*/)
      : address{thrust::unwrap_contiguous_iterator(result)} {
    check_in_reach<Policy, It>();
  }

  // Calls write(address), whose work on the policy's stream is then in order with the place's.
  template <class Policy, class Write>
  void fill(const Policy& exec, const Write& write) const {
    require(address != nullptr, "thrand: the call has nowhere to put its result");
    in_order order{exec};
    order.writes(keeper);
    write(address);
  }

  using value_type = T;
  T* address;
  owner* keeper = nullptr;
};

template <class It, class Policy>
  requires thrust::is_contiguous_iterator_v<It>
result_place(It, const Policy&) -> result_place<typename std::iterator_traits<It>::value_type>;

template <class Out>
using result_of =
    typename decltype(result_place{std::declval<Out>(), std::declval<exec_policy>()})::value_type;

template <class Out, class T>
concept place_for = std::is_same_v<result_of<Out&>, T>;

// An extent is a number of elements. If it is a `row_extent`, the place has a result for each row.
inline std::int64_t length_of(std::int64_t n) { return n; }
inline std::int64_t length_of(row_extent extent) { return extent.columns; }

template <class Policy, class Source, class Extent, class T, class Op>
void reduce_to_place(const Policy& exec, const Source& source, Extent n, const result_place<T>& out,
                     const T& init, const Op& op) {
  static_assert(tree_value<T>,
                "thrand: a result must be default constructible, and at most 768 bytes, as are the "
                "moments of 16 floats");
  require(length_of(n) >= 0, "thrand: the range of a reduction ends before it begins");
  out.fill(exec, [&](T* to) {
    detail::reduce_source_into(detail::policy_of(exec), source, n, init, op, to);
  });
}

// The same for a sum of elements with integer parts, which is a fault if it does not fit.
template <class Element, class Policy, class Source, class Extent, class T>
void sum_to_place(const Policy& exec, const Source& source, Extent n, const result_place<T>& out,
                  const T& init) {
  require(length_of(n) >= 0, "thrand: the range of a reduction ends before it begins");
  out.fill(exec, [&](T* to) {
    detail::reduce_source_then(detail::policy_of(exec),
                               detail::map(convert_with<widen_integers, Element>{}, source), n,
                               widen_integers{}(init), add_parts{}, store_narrowed<T>{to});
  });
}

template <class Op, class T, class Element>
concept signed_sum = plus_of<Op, T> && integer<T> && std::is_signed_v<T> && integer<Element>;

// reduce_to_place for a user's operator.
template <class Element, class Policy, class Source, class Extent, class T, class Op>
void fold_to_place(const Policy& exec, const Source& source, Extent n, const result_place<T>& out,
                   const T& init, const Op& op) {
  if constexpr (signed_sum<Op, T, Element>) {
    detail::sum_to_place<Element>(exec, source, n, out, init);
  } else {
    detail::reduce_to_place(exec, source, n, out, init, op);
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
