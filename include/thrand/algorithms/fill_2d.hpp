#pragma once

#include <thrand/detail/matrix_sink.hpp>
#include <thrand/detail/require.hpp>
#include <thrand/detail/trace.hpp>
#include <thrand/random/random_iterator.hpp>

#include <thrust/execution_policy.h>

#include <cstdint>
#include <limits>

namespace thrand {

struct fill_2d_function {
  template <class Policy, detail::any_key Key, distribution Dist, detail::random_access Out>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, const Dist& dist,
                  Out out, std::int64_t rows, std::int64_t columns,
                  std::int64_t leading_dimension) const {
    const detail::trace_range range{"fill_2d"};
    detail::require(rows >= 0 && columns >= 0, "thrand::fill_2d: a size is negative");
    detail::require(leading_dimension >= columns,
                    "thrand::fill_2d: the leading dimension is less than the number of columns");
    if (rows == 0 || columns == 0) return;
    detail::require(rows <= std::numeric_limits<std::int64_t>::max() / leading_dimension,
                    "thrand::fill_2d: rows * leading dimension overflows");

    const auto sink = detail::make_sink(out);
    detail::consume(const_cast<Policy&>(static_cast<const Policy&>(exec)),
                    detail::make_source(make_random_iterator(k, dist)), rows * columns,
                    detail::matrix_sink<std::remove_const_t<decltype(sink)>>{
                        {},
                        sink,
                        static_cast<std::uint64_t>(columns),
                        static_cast<std::uint64_t>(leading_dimension - columns)});
  }
};

// fill_2d(exec, key, dist, out, rows, columns, leading_dimension) sets out[r * leading_dimension +
// c] to element r * columns + c of the sequence, and leaves the padding alone. For a column-major
// matrix, swap rows and columns.
inline constexpr fill_2d_function fill_2d;

}  // namespace thrand
