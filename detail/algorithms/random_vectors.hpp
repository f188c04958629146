// What the calls share that write a random vector into each row of a matrix. Row r takes the words
// that element r of a sampler would, so it has the values of the family with a fixed size.
#pragma once

#include <thrand/detail/algorithms/cells.hpp>
#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/distributions/parameters.hpp>
#include <thrand/detail/keys/any_key.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/random/element_engine.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace thrand::detail {

// Yields what `element_words` does. It sets up more, and is faster for many words.
template <class Key>
class row_words {
 public:
  using result_type = std::uint32_t;

  THRAND_DETAIL_INLINE row_words(const Key& k, std::int64_t row) : further_{read_key(k), row} {
    own_.refill(read_key(k).seek(static_cast<std::uint64_t>(row)).words());
  }

  THRAND_DETAIL_INLINE static constexpr result_type min() { return 0; }
  THRAND_DETAIL_INLINE static constexpr result_type max() { return 0xffffffff; }

  THRAND_DETAIL_INLINE result_type operator()() { return own_.empty() ? further_() : own_.pop(); }

 private:
  packet_queue<result_type, 4> own_;
  element_engine<typename Key::engine_type> further_;
};

// What a row with bad parameters gets. The message has "{}" for the row.
template <class It>
THRAND_DETAIL_COLD void spoil_row(matrix_cells<It> out, std::int64_t row, std::int64_t columns,
                                  const char* message) {
  for (std::int64_t i = 0; i < columns; ++i) out.set(row, i, invalid_value<value_of<It>>());
  report_fault(message, row);
}

inline namespace THRAND_DETAIL_BACKEND {

// Calls draw(extent, cells of the parameters, cells of the output), in order with the containers.
// The parameters are one row for all, or a matrix like the output.
template <class Policy, class Key, class Parameters, class Out, class Draw>
void with_vectors(const char* caller, const Policy& exec, const Key& k, Parameters&& parameters,
                  Out&& out, const Draw& draw) {
  if constexpr (!matrix_argument<Parameters> || rank_of<Out> != 2) {
    static_assert(never<Out>,
                  "thrand: random vectors go into a matrix, which is an mdspan or range | "
                  "views::rows(columns), and their parameters are a range or such a matrix");
  } else {
    const auto input = detail::tensor_under<Policy>(std::forward<Parameters>(parameters));
    const auto output = detail::output_tensor<Policy>(std::forward<Out>(out));
    const row_extent given = detail::extent_of(input);
    const row_extent extent = detail::extent_of(output);
    const auto refuse = [&](const char* what, std::int64_t has, std::int64_t needed) {
      throw std::invalid_argument{caller + (": the parameters have " + std::to_string(has)) + what +
                                  ", and the output has " + std::to_string(needed)};
    };
    if (given.columns != extent.columns) refuse(" columns", given.columns, extent.columns);
    if (rank_of<Parameters> == 2 && given.rows != extent.rows)
      refuse(" rows", given.rows, extent.rows);
    if (extent.rows == 0) return;
    require(extent.columns != 0, "thrand: a random vector needs at least one column");
    require(!detail::overlap(input.cells.begin(), input.cells.size(), output.cells.begin(),
                             output.cells.size()),
            "thrand: the random vectors overlap their parameters");
    in_order order{exec};
    order.reads(k, input.cells).writes(output.cells);
    draw(extent, detail::cells_of(input), detail::cells_of(output));
  }
}

}  // namespace THRAND_DETAIL_BACKEND
}  // namespace thrand::detail
