// Where a call that does not wait leaves its result.
#pragma once

#include <thrand/detail/borrow.hpp>
#include <thrand/detail/dispatch.hpp>
#include <thrand/detail/make_source.hpp>
#include <thrand/detail/require.hpp>
#include <thrand/memory/scalar.hpp>

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cstdint>
#include <iterator>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// A scalar, or a contiguous iterator to device memory, which is taken to follow the policy's
// stream.
template <class T>
struct result_place {
  result_place(scalar<T>& result, const exec_policy& /*exec*/)
      : address{result.data()}, stream{result.stream()} {}
  template <class It>
  result_place(It result, const exec_policy& exec)
      : address{thrust::unwrap_contiguous_iterator(result)}, stream{exec.stream()} {
    check_on_device<It>();
  }

  // Calls write(address), whose work on the policy's stream is then in order with the place's.
  template <class Write>
  void fill(const exec_policy& exec, const Write& write) const {
    require(address != nullptr, "thrand: the call has nowhere to put its result");
    borrow(stream, exec.stream(), [&] { write(address); });
  }

  using value_type = T;
  T* address;
  stream_ref stream;
};

template <class It>
  requires thrust::is_contiguous_iterator_v<It>
result_place(It, const exec_policy&) -> result_place<typename std::iterator_traits<It>::value_type>;

template <class Out>
using result_of =
    typename decltype(result_place{std::declval<Out>(), std::declval<exec_policy>()})::value_type;

template <class Out, class T>
concept place_for = std::is_same_v<result_of<Out&>, T>;

template <class Source, class T, class Op>
void reduce_to_place(exec_policy exec, const Source& source, std::int64_t n,
                     const result_place<T>& out, const T& init, const Op& op) {
  static_assert(tree_value<T>,
                "thrand: a result must be default constructible, and at most 512 bytes, as are the "
                "moments of 16 floats");
  require(n >= 0, "thrand: the range of a reduction ends before it begins");
  out.fill(exec, [&](T* to) { detail::reduce_source_into(exec, source, n, init, op, to); });
}

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
