// A covariance matrix, as a reduction for each square tile of it. A first pass finds the means. The
// second adds products of the deviations from those, and corrects for the means' rounding: Chan,
// Golub and LeVeque, "Algorithms for computing the sample variance" (1983).
#pragma once

#include <thrand/detail/algorithms/add_parts.hpp>
#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/runtime/scratch.hpp>
#include <thrand/detail/views/leaves.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/cmath>
#include <cuda/std/array>
#include <cuda/std/tuple>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// x - mean. An integer keeps the digits that a double lacks.
template <class T>
THRAND_DETAIL_INLINE double deviation(T x, double mean) {
  if constexpr (integer<T> && sizeof(T) == 8) {
    return add(sub(static_cast<double>(x & ~T{0x7ff}), mean), static_cast<double>(x & T{0x7ff}));
  } else {
    return sub(static_cast<double>(x), mean);
  }
}

// The variables are the parts of each element.
template <class Element>
struct variables_of_parts {
  static constexpr auto size = static_cast<std::int64_t>(parts_of<Element>::size());
  static constexpr int tile = static_cast<int>(min_of<std::int64_t>(size, 4));

  [[nodiscard]] THRAND_DETAIL_INLINE static std::int64_t count() { return size; }

  THRAND_DETAIL_INLINE double operator()(const Element& x, std::int64_t i, double mean) const {
    if constexpr (size > tile && requires { x[i]; }) {
      return deviation(x[i], mean);
    } else {
      return of_part(x, i, mean, parts_of<Element>{});
    }
  }

 private:
  template <std::size_t... I>
  THRAND_DETAIL_INLINE static double of_part(const Element& x, std::int64_t i, double mean,
                                             std::index_sequence<I...> /*each*/) {
    double found = 0;
    ((found = i == I ? deviation(cuda::std::get<I>(x), mean) : found), ...);
    return found;
  }
};

// The variables are the columns of a matrix, and an element is the number of a row.
template <class It>
struct variables_of_rows {
  static constexpr int tile = 4;

  It first;
  std::int64_t columns;

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t count() const { return columns; }

  THRAND_DETAIL_INLINE double operator()(std::int64_t row, std::int64_t i, double mean) const {
    return deviation(detail::read_at(first, row * columns + i), mean);
  }
};

template <class Source, class Candidate, bool Filtered, class Variables>
struct covariance_tiles {
  static constexpr int tile = Variables::tile;

  // The products, the deviations of the tile's rows and of its columns, and the count.
  static constexpr int row_sums = tile * tile;
  static constexpr int column_sums = row_sums + tile;
  using value_type = cuda::std::array<double, column_sums + tile + 1>;

  Source elements;
  Variables variables;
  double* means;
  double* out;  // null in the first pass, which takes only the tiles on the diagonal

  struct corner {
    std::int64_t row, column;
  };

  struct terms {
    Variables variables;
    std::int64_t index[2 * tile];
    double mean[2 * tile];

    template <class Element>
    THRAND_DETAIL_INLINE value_type operator()(const Element& x) const {
      value_type sums{};
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < 2 * tile; ++i) sums[row_sums + i] = variables(x, index[i], mean[i]);
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < row_sums; ++i)
        sums[i] = mul(sums[row_sums + i / tile], sums[column_sums + i % tile]);
      sums.back() = 1;
      return sums;
    }
  };

  // Tiles are numbered row by row, up to the diagonal.
  [[nodiscard]] THRAND_DETAIL_INLINE corner corner_of(std::int64_t number) const {
    if (out == nullptr) return {number * tile, number * tile};
    const auto row = (static_cast<std::int64_t>(sqrt(static_cast<double>(8 * number + 1))) - 1) / 2;
    return {row * tile, (number - row * (row + 1) / 2) * tile};
  }

  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE auto source(std::int64_t number) const {
    const corner at = corner_of(number);
    terms each{variables, {}, {}};
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < 2 * tile; ++i) {
      each.index[i] = min_of((i < tile ? at.row : at.column) + i % tile, variables.count() - 1);
      each.mean[i] = out == nullptr ? 0 : means[each.index[i]];
    }
    return detail::map(leaf_of_candidate<terms, Candidate, Filtered>{each}, elements);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE add_parts op(std::int64_t /*number*/) const { return {}; }

  THRAND_DETAIL_INLINE void finish(std::int64_t number, const value_type& sums) const {
    const corner at = corner_of(number);
    const std::int64_t size = variables.count();
    const double n = sums.back();
    for (int i = 0; i < tile && at.row + i < size; ++i) {
      if (out == nullptr) means[at.row + i] = div(sums[row_sums + i], n);
      for (int j = 0; out != nullptr && j < tile && at.column + j < size; ++j) {
        const double drift = div(mul(sums[row_sums + i], sums[column_sums + j]), n);
        double x = n < 2 ? not_a_number<double>() : div(sub(sums[i * tile + j], drift), sub(n, 1.));
        if (at.row + i == at.column + j && x < 0) x = 0;
        out[(at.row + i) * size + at.column + j] = out[(at.column + j) * size + at.row + i] = x;
      }
    }
  }
};

template <class Policy, class View, class Variables>
void find_covariance(Policy& exec, const View& input, const Variables& variables, double* out) {
  const std::int64_t n = positions_of(input);
  if (n == 0)
    return detail::set_all(exec, out, variables.count() * variables.count(),
                           not_a_number<double>());
  auto first = detail::candidates_of(input).begin();
  auto elements = detail::make_source(first);
  using tiles =
      covariance_tiles<decltype(elements), value_of<decltype(first)>, is_filtered<View>, Variables>;
  const scratch<double, Policy> means{exec, variables.count()};
  const std::int64_t across = cuda::ceil_div(variables.count(), tiles::tile);
  detail::reduce_rows(exec, tiles{elements, variables, means.data(), nullptr}, {across, n});
  detail::reduce_rows(exec, tiles{elements, variables, means.data(), out},
                      {across * (across + 1) / 2, n});
}

}  // namespace thrand::detail
