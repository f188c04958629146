// Writes a block of a random tensor, under one key or under one for each index of its first axis.
#pragma once

#include <thrand/detail/algorithms/matrix.hpp>
#include <thrand/detail/algorithms/scan_view.hpp>
#include <thrand/detail/algorithms/tensor.hpp>
#include <thrand/detail/iterators/store.hpp>
#include <thrand/random/random_iterator.hpp>
#include <thrand/random/sampler_iterator.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/cmath>
#include <utility>

namespace thrand::detail {

template <class Source>
struct one_source {
  static constexpr bool may_fault = false;

  Source source;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE Source operator()(std::int64_t /*key*/) const { return source; }
};

template <class Keys, class Dist>
struct source_of_key {
  static constexpr bool may_fault = true;  // in a view of keys

  Keys keys;
  Dist dist;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE auto operator()(std::int64_t key) const {
    return detail::make_source(thrand::make_random_iterator(keys(key), dist));
  }
};

// Says what is wrong with filling elements of type T.
template <class Key, class Dist, class T>
constexpr bool check_fill() {
  using drawn =
      value_of<decltype(thrand::make_random_iterator(std::declval<Key>(), std::declval<Dist>()))>;
  static_assert(!drops_fractions<drawn, T>,
                "thrand::fill: integers would drop the fraction of each draw: use uniform_int, "
                "or round in a transform");
  return !drops_fractions<drawn, T>;
}

// The rows of an output that is not empty. Axis i moves its sequence by `from[i]`. With `by_key`,
// the first axis also moves to the next key. Few ranks differ in their kernel.
template <class View, std::size_t Rank, bool IsDense>
auto rows_of(const tensor<View, Rank, IsDense>& out, std::int64_t origin,
             const axis_sizes<Rank>& from, bool by_key = false) {
  tensor_rows<Rank / 6 * 6 + 5> rows{{origin, out.start}};
  for (std::size_t i = Rank; i-- != 0;) {
    rows.add_axis(out.extents[i], {from[i], out.strides[i], by_key && i == 0 ? 1 : 0});
  }
  return rows;
}

template <class Policy, class It, class Rows, class Out>
void store_block(Policy& policy, const It& values, const Rows& rows, const Out& out) {
  const auto [count, columns] = rows.extent();
  const auto source = detail::make_source(values + rows[0].from);
  const Out first = out + static_cast<difference_of<Out>>(rows[0].to);
  if (count == 1 && rows.stride() == 1) {
    detail::store(policy, source, columns, first);
    return;
  }
  if constexpr (cpu_policy<Policy>) {
    // Short rows would each waste most of a batch.
    if (columns < batch_size && rows.is_padded_matrix())
      return detail::store_matrix(policy, source, {count, columns, rows[1].to - rows[0].to}, first);
  }
  using sources = one_source<std::remove_const_t<decltype(source)>>;
  detail::store_rows(policy, sources{detail::make_source(values)}, rows, detail::make_sink(out));
}

}  // namespace thrand::detail
