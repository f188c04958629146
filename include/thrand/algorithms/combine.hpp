// Reductions in shards, which give the bits of one reduction over the whole range.
#pragma once

#include <thrand/detail/algorithms/add_parts.hpp>
#include <thrand/detail/algorithms/subtrees.hpp>
#include <thrand/detail/algorithms/wide_sum.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/views/shard.hpp>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace thrand {

// What sum, count or moments gives for one shard. It holds no pointer, so it can be sent as bytes.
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
    struct subtree {
      detail::wide_sum<value_type> value;
      std::uint64_t width;
    };
    std::vector<subtree> waiting;
    for (const Partial* one : in_order<Partial>(partials)) {
      detail::for_each_subtree(one->part, [&](int j, std::uint64_t /*first*/, std::uint64_t width) {
        subtree next{detail::widen_integers{}(one->subtrees[j]), width};
        for (; !waiting.empty() && waiting.back().width == next.width; waiting.pop_back()) {
          next = {detail::add_parts{}(waiting.back().value, next.value), 2 * next.width};
        }
        waiting.push_back(next);
      });
    }

    detail::wide_sum<value_type> root{};
    for (; !waiting.empty(); waiting.pop_back()) {
      root = detail::add_parts{}(waiting.back().value, root);
    }
    return detail::narrowed<value_type>(root);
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

// combine(partials) is the result for the whole range. They are on the host, one for each shard,
// in any order.
inline constexpr combine_function combine;

}  // namespace thrand
