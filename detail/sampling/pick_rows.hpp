// `categorical` as a reduction of rows.
#pragma once

#include <thrand/detail/algorithms/cells.hpp>
#include <thrand/detail/fusion/random_source.hpp>
#include <thrand/detail/fusion/rows.hpp>
#include <thrand/detail/sampling/gumbel_max.hpp>
#include <thrand/distributions/bits.hpp>

#include <cstdint>

namespace thrand::detail {

// What the logits are multiplied by.
inline double scale_at(double temperature) {
  require(is_within(temperature, 1e-27, 1e27),
          "thrand::categorical: the temperature must be from 1e-27 to 1e27: for the greatest "
          "logit, call argmax");
  return div(1., temperature);
}

inline void require_categories(std::int64_t count) {
  require(count != 0, "thrand::categorical: there are no categories");
}

// `logits(row)` is the source of a row.
template <class Keys, class Logits, class Out>
struct pick_rows {
  using value_type = leading_category;

  Keys keys;
  Logits logits;
  double scale;
  Out out;
  float narrow_scale = static_cast<float>(scale);

  // Logits that were drawn with the row's key share no bits with this one.
  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE auto key(std::int64_t row) const {
    const auto given = read_key(keys(row));
    return decltype(given){given.seed() ^ static_cast<std::uint64_t>(purpose::categorical),
                           given.subsequence()};
  }

  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE auto source(std::int64_t row) const {
    return detail::map(as_category{}, logits(row),
                       detail::source_of(key(row), bits<std::uint32_t>{}, 0),
                       position_source<std::int64_t>{});
  }

  [[nodiscard]] THRAND_DETAIL_INLINE auto op(std::int64_t row) const {
    return gumbel_max{key(row), scale, narrow_scale};
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void finish(std::int64_t row, const leading_category& best) const {
    const bool is_good = is_finite(best.logit);
    detail::write_at(out, row, is_good ? best.index : -1);
    if (is_good) return;
    if (is_nan(best.logit))
      return report_fault("thrand::categorical: row {} has a logit that is NaN", row);
    report_fault(is_minus(best.logit) ? "thrand::categorical: all logits of row {} are -infinity"
                                      : "thrand::categorical: row {} has a logit of +infinity",
                 row);
  }
};

template <class Source>
struct dense_logits {
  Source all;
  std::int64_t row_stride;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE auto operator()(std::int64_t row) const {
    return later_source<Source>{all, row * row_stride};
  }
};

template <class It>
struct strided_logits {
  struct of_row {
    matrix_cells<It> cells;
    std::int64_t row;

    template <class Mode>
    [[nodiscard]] THRAND_DETAIL_INLINE float apply(std::int64_t column) const {
      return cells(row, column);
    }
  };

  matrix_cells<It> cells;

  THRAND_DETAIL_INLINE auto operator()(std::int64_t row) const {
    return detail::map(of_row{cells, row}, position_source<std::int64_t>{});
  }
};

}  // namespace thrand::detail
