// What a consumer reads of a view.
#pragma once

#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/iterators/make_source.hpp>
#include <thrand/detail/math/number.hpp>
#include <thrand/detail/views/as_view.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

template <class Leaf, class Candidate, bool Filtered>
struct leaf_of_candidate {
  Leaf leaf;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class X>
  THRAND_DETAIL_INLINE auto apply(X&& x) {
    const Candidate& candidate = x;
    if constexpr (Filtered) {
      return candidate ? leaf(*candidate) : decltype(leaf(*candidate)){};
    } else {
      return leaf(candidate);
    }
  }
};

// The source of leaf(x) for each element x, with a default value where a filter has dropped one.
template <class View, class Leaf>
auto leaves_of(const View& input, const Leaf& leaf) {
  const auto first = detail::candidates_of(input).begin();
  using candidate = value_of<std::remove_const_t<decltype(first)>>;
  return detail::map(leaf_of_candidate<Leaf, candidate, is_filtered<View>>{leaf},
                     detail::make_source(first));
}

}  // namespace thrand::detail
