// Reductions that leave their result on the device. They do not wait, can be captured, and give the
// bits of thrust::reduce and thrust::transform_reduce over a random range, for stored data too.
#pragma once

#include <thrand/detail/borrow.hpp>
#include <thrand/detail/require.hpp>
#include <thrand/detail/thrust_overloads.hpp>
#include <thrand/detail/trace.hpp>
#include <thrand/memory/scalar.hpp>

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cstdint>
#include <cuda/std/functional>
#include <iterator>

namespace thrand {
namespace detail::inline THRAND_BACKEND_NAMESPACE {

// A scalar, or a contiguous iterator to device memory, which is taken to follow the policy's
// stream.
template <class T>
struct result_place {
  result_place(scalar<T>& result, const exec_policy& /*exec*/)
      : address{result.data()}, stream{result.stream()} {}
  template <class It>
  result_place(It result, const exec_policy& exec)
      : address{thrust::unwrap_contiguous_iterator(result)}, stream{exec.stream()} {}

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

template <class Source, class T, class Op>
void reduce_to_place(exec_policy exec, const Source& source, std::int64_t n,
                     const result_place<T>& out, const T& init, const Op& op) {
  static_assert(tree_value<T>,
                "thrand: a result must be default constructible, and at most 256 bytes");
  require(n >= 0, "thrand: the range of a reduction ends before it begins");
  require(out.address != nullptr, "thrand: a reduction has nowhere to put its result");
  borrow(out.stream, exec.stream(),
         [&] { detail::reduce_source_into(exec, source, n, init, op, out.address); });
}

}  // namespace detail::inline THRAND_BACKEND_NAMESPACE

inline namespace THRAND_BACKEND_NAMESPACE {

struct reduce_into_function {
  template <detail::random_access It, class Out, class Op = cuda::std::plus<>>
  void operator()(const exec_policy& exec, It first, It last, Out&& out,
                  const detail::result_of<Out>& init = {}, Op op = {}) const {
    const detail::trace_range range{"reduce_into"};
    detail::reduce_to_place(exec, detail::make_source(first), last - first,
                            detail::result_place{out, exec}, init, op);
  }
};

struct transform_reduce_into_function {
  template <detail::random_access It, class Out, class F, class Op = cuda::std::plus<>>
  void operator()(const exec_policy& exec, It first, It last, Out&& out, F f,
                  const detail::result_of<Out>& init = {}, Op op = {}) const {
    const detail::trace_range range{"transform_reduce_into"};
    detail::reduce_to_place(exec, detail::transformed(f, first), last - first,
                            detail::result_place{out, exec}, init, op);
  }
};

// reduce_into(exec, first, last, out, init = {}, op = plus) accumulates in the type of `out`.
inline constexpr reduce_into_function reduce_into;

// transform_reduce_into(exec, first, last, out, f, init = {}, op = plus)
inline constexpr transform_reduce_into_function transform_reduce_into;

}  // namespace THRAND_BACKEND_NAMESPACE
}  // namespace thrand
