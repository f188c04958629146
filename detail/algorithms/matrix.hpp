// Matrices whose rows are contiguous, with padding between them.
#pragma once

#include <thrand/detail/fusion/matrix_sink.hpp>
#include <thrand/detail/iterators/make_sink.hpp>
#include <thrand/detail/kernels/dispatch.hpp>

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>

namespace thrand::detail {

struct matrix_shape {
  std::int64_t rows, columns, leading_dimension;

  void check(const char* caller) const {
    const auto need = [=](bool holds, const char* cause) {
      if (!holds) throw std::invalid_argument{caller + (": " + std::string{cause})};
    };
    need(rows >= 0 && columns >= 0, "a size is negative");
    need(leading_dimension >= columns, "the leading dimension is less than the number of columns");
    need(columns == 0 || rows <= std::numeric_limits<std::int64_t>::max() / leading_dimension,
         "rows * leading dimension overflows");
  }

  [[nodiscard]] std::int64_t size() const { return rows * columns; }

  // From the first element to past the last.
  [[nodiscard]] std::int64_t extent() const {
    return size() == 0 ? 0 : (rows - 1) * leading_dimension + columns;
  }
};

// Writes a source row by row, and leaves the padding alone.
template <class Policy, class Source, class Out>
void store_matrix(Policy& policy, const Source& source, const matrix_shape& shape, const Out& out) {
  if (shape.size() == 0) return;
  const matrix_sink<decltype(detail::make_sink(out))> sink{
      {},
      detail::make_sink(out),
      {static_cast<std::uint64_t>(shape.columns)},
      static_cast<std::uint64_t>(shape.leading_dimension - shape.columns)};
  detail::consume(policy, source, shape.size(), sink);
}

}  // namespace thrand::detail
