// Work on many rows at once. Each row is a range of its own, with its own source.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/fusion/serial.hpp>
#include <thrand/detail/fusion/source.hpp>
#include <thrand/detail/fusion/tree.hpp>

#include <cstdint>
#include <cuda/cmath>

namespace thrand::detail {

struct row_extent {
  std::int64_t rows, columns;

  [[nodiscard]] std::int64_t size() const { return rows * columns; }
};

// A part of a row, for one thread or one team of them.
struct row_part {
  std::int64_t row, number, first, size;
};

// Cuts each row into parts of one length, but for the last, and numbers them all.
class row_parts {
 public:
  // With `across`, neighbouring numbers are of neighbouring rows. The extent is not empty.
  row_parts(row_extent extent, std::int64_t length, bool across)
      : columns_{extent.columns},
        length_{length},
        each_{cuda::ceil_div(extent.columns, length)},
        count_{extent.rows * each_},
        fastest_{static_cast<std::uint64_t>(across ? extent.rows : each_)},
        across_{across} {}

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t count() const { return count_; }
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t in_each_row() const { return each_; }

  THRAND_DETAIL_INLINE row_part operator[](std::int64_t i) const {
    if (each_ == 1) return {i, 0, 0, columns_};
    const auto [slow, fast] = fastest_.divide(static_cast<std::uint64_t>(i));
    const auto number = static_cast<std::int64_t>(across_ ? slow : fast);
    return {static_cast<std::int64_t>(across_ ? fast : slow), number, number * length_,
            min_of(length_, columns_ - number * length_)};
  }

 private:
  std::int64_t columns_, length_, each_, count_;
  divisor fastest_;
  bool across_;
};

// What `reduce_rows` does with each row.
template <class R>
concept row_reduction = requires(const R& r, std::int64_t row, typename R::value_type tree) {
  // The row's elements, from position 0.
  { r.source(row) } -> source;
  r.op(row);
  // Takes the tree over those.
  r.finish(row, tree);
};

// A `choosing` operator whose operands may also swap. Its default value loses to any other, and
// `surely_keeps(best, next)` is a quick test that `next` loses.
template <class Op>
concept order_free = choosing<Op> && Op::commutes;

// The second step where rows were cut: it joins the trees over their parts.
template <row_reduction Reduction>
struct parts_joined {
  using value_type = typename Reduction::value_type;

  Reduction whole;
  const value_type* trees;
  std::int64_t each;

  [[nodiscard]] THRAND_DETAIL_INLINE auto source(std::int64_t row) const {
    return data_source<const value_type*>{trees + row * each};
  }

  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE auto op(std::int64_t row) const { return whole.op(row); }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void finish(std::int64_t row, const value_type& tree) const {
    whole.finish(row, tree);
  }
};

template <class Reduction>
auto joining(const Reduction& whole, const typename Reduction::value_type* trees,
             std::int64_t each) {
  return parts_joined<Reduction>{whole, trees, each};
}

template <class Reduction>
auto joining(const parts_joined<Reduction>& before, const typename Reduction::value_type* trees,
             std::int64_t each) {
  return parts_joined<Reduction>{before.whole, trees, each};
}

// The rows that a source has one after another. Row r ends in `Finish{to + r}`.
template <class Source, class T, class Op, class Finish>
struct rows_of_source {
  using value_type = T;

  Source all;
  std::int64_t columns;
  T init;
  Op combiner;
  Finish first;

  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE auto source(std::int64_t row) const {
    return later_source<Source>{all, row * columns};
  }

  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE Op op(std::int64_t /*row*/) const { return combiner; }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void finish(std::int64_t row, const T& tree) const {
    Op own = combiner;
    Finish{first.to + row}(with_init<serial_mode_base>(own, init, tree));
  }
};

}  // namespace thrand::detail
