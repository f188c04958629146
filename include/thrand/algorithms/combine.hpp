/// @file
/// Reductions in shards, which give the bits of one reduction over the whole range.
#pragma once

#include <thrand/detail/algorithms/add_parts.hpp>
#include <thrand/detail/algorithms/subtrees.hpp>
#include <thrand/detail/algorithms/wide_sum.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/detail/fusion/serial.hpp>
#include <thrand/views/shard.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace thrand {

/// What sum, count or moments gives for one shard. It holds no pointer, so it can be sent as bytes.
template <class T>
struct partial {
  using value_type = T;

  shard part;
  T subtrees[detail::most_subtrees]{};
};

struct combine_function {
  template <class Partials, class Partial = std::iter_value_t<
                                decltype(std::begin(std::declval<const Partials&>()))>>
  typename Partial::value_type operator()(const Partials& partials) const {
    using value_type = typename Partial::value_type;
    using wide = detail::wide_sum<value_type>;
    const detail::add_parts add;
    detail::tree_builder<detail::serial_mode_base, wide, 63> tree;
    std::uint64_t end = 0;
    for (const Partial* one : in_order<Partial>(partials)) {
      detail::for_each_subtree(one->part, [&](int j, std::uint64_t first, std::uint64_t width) {
        tree.push(first, detail::widen_integers{}(one->subtrees[j]), add, std::countr_zero(width));
        end = first + width;
      });
    }
    return detail::narrowed<value_type>(end == 0 ? wide{} : add(wide{}, tree.root(end, add)));
  }

 private:
  template <class Partial, class Partials>
  static std::vector<const Partial*> in_order(const Partials& partials) {
    std::vector<const Partial*> sorted(std::size(partials));
    detail::require(!sorted.empty(), "thrand::combine: there are no shards");
    const shard& first = std::begin(partials)->part;
    for (const Partial& one : partials) {
      detail::require(one.part.total() == first.total() && one.part.count() == first.count(),
                      "thrand::combine: the shards are cut from different ranges, or differently");
      const auto index = static_cast<std::size_t>(one.part.index());
      detail::require(first.count() <= std::ssize(sorted), "thrand::combine: a shard is missing");
      detail::require(sorted.at(index) == nullptr, "thrand::combine: a shard is there twice");
      sorted[index] = &one;
    }
    return sorted;
  }
};

/// combine(partials) is the result for the whole range. They are on the host, one for each shard,
/// in any order.
inline constexpr combine_function combine;

}  // namespace thrand
