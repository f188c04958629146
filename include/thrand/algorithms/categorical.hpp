#pragma once

#include <thrand/detail/algorithms/row_keys.hpp>
#include <thrand/detail/iterators/in_order.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/iterators/read_source.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/pick_rows.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand {

struct categorical_options {
  /// The logits are divided by it. From 1e-27 to 1e27.
  double temperature = 1;
};

}  // namespace thrand

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct categorical_function {
  template <class Policy, class Keys, class Logits, class Out>
  void operator()(const thrust::execution_policy<Policy>& exec, Keys&& keys, Logits&& logits,
                  Out&& picks, const categorical_options& options = {}) const {
    const auto input = detail::tensor_under<Policy>(std::forward<Logits>(logits));
    if constexpr (!detail::matrix_argument<Logits>) {
      static_assert(detail::never<Logits>, "thrand: logits must have one or two axes");
    } else if constexpr (!std::is_convertible_v<typename decltype(input)::value_type, float> ||
                         sizeof(typename decltype(input)::value_type) > 4 ||
                         std::is_integral_v<typename decltype(input)::value_type>) {
      static_assert(detail::never<Logits>, "thrand: logits must be float, half or bfloat16");
    } else {
      const std::int64_t rows = detail::extent_of(input).rows;
      const auto output = detail::output_for<Policy>(std::forward<Out>(picks), rows);
      detail::require(detail::rank_of<Logits> == 2 || output.size() == 1,
                      "thrand::categorical: plain logits are one row, with one pick: for more, "
                      "write logits | views::rows(categories)");
      pick(detail::policy_of(exec), detail::keys_of_rows < Policy,
           detail::rank_of<Logits> == 2 > ("thrand::categorical", std::forward<Keys>(keys), rows),
           input, output, options.temperature);
    }
  }

 private:
  template <class Policy, class Keys, class Tensor, class Output>
  static void pick(Policy& exec, const Keys& keys, const Tensor& input, const Output& output,
                   double temperature) {
    using detail::require;
    const detail::trace_range traced{"categorical"};
    const detail::row_extent extent = detail::extent_of(input);
    const double scale = detail::scale_at(temperature);
    if (extent.rows == 0) return;
    detail::require_categories(extent.columns);
    require(detail::can_hold<typename Output::iterator>(extent.columns - 1),
            "thrand::categorical: the last category must fit the type of the picks");
    require(!detail::overlap(input.cells.begin(), input.cells.size(), output.begin(), extent.rows),
            "thrand::categorical: the picks overlap the logits");

    detail::in_order order{exec};
    order.reads(keys, input.cells).writes(output);
    auto out = thrust::try_unwrap_contiguous_iterator(output.begin());
    const auto run = [&]<class Rows>(const Rows& rows) {
      using reduction = detail::pick_rows<Keys, Rows, decltype(out)>;
      detail::reduce_rows(exec, reduction{keys, rows, scale, out}, extent);
    };
    const auto cells = detail::cells_of(input);
    if constexpr (!Tensor::is_dense) {
      if (cells.column_stride != 1)
        return run(detail::strided_logits<decltype(cells.first)>{cells});
    }
    auto all = detail::read_source(cells.first);
    run(detail::dense_logits<decltype(all)>{all, cells.row_stride});
  }
};

/// categorical(exec, key, logits, picks, {.temperature = t}) draws a column for each row of logits,
/// with the probabilities softmax(row / t). The logits are an mdspan or `range |
/// views::rows(columns)`, and -infinity masks a column. Row r draws with `key.fold_in(r)`. Given a
/// range of keys, it draws with `keys[r]`. A plain range is one row, and draws with the key itself.
/// A row with a NaN, with +infinity, or wholly masked is a fault.
inline constexpr categorical_function categorical;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
