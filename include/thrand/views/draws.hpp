#pragma once

#include <thrand/detail/by_index.hpp>
#include <thrand/detail/thrust_overloads.hpp>
#include <thrand/random/draws.hpp>
#include <thrand/views/view.hpp>

#include <cstdint>

namespace thrand {
namespace detail {

template <class Key, class Dist>
struct draws_of_item : drawing_functor {
  Key key;
  Dist dist;

  THRAND_INLINE draws<Dist, typename Key::engine_type> operator()(std::int64_t id) const {
    return {read_key(key), dist, id};
  }
};

}  // namespace detail

namespace views {

// Element i is `thrand::draws(key, dist, i)`, from which a later stage takes as many values as it
// wants: the steps of a path, or a row of a matrix.
template <detail::any_key Key, distribution Dist>
[[nodiscard]] auto draws(const Key& k, const Dist& dist, std::int64_t n) {
  return view{detail::by_index<Key>(detail::draws_of_item<Key, Dist>{{}, k, dist}), n};
}

}  // namespace views
}  // namespace thrand
