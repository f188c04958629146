#pragma once

#include <thrand/detail/iterators/by_index.hpp>
#include <thrand/detail/iterators/thrust_overloads.hpp>
#include <thrand/random/draws.hpp>
#include <thrand/views/view.hpp>

#include <cstdint>

namespace thrand {
namespace detail {

template <class Key, class Dist>
struct draws_of_item : drawing_functor {
  Key key;
  Dist dist;

  template <class Visit>
  friend void for_each_part(const draws_of_item& self, const Visit& visit) {
    visit(self.key);
    visit(self.dist);
  }

  THRAND_DETAIL_INLINE draws<Dist, typename Key::engine_type> operator()(std::int64_t id) const {
    return {read_key(key), dist, id};
  }
};

// The same, with the host doing all that the items share. A kernel then finds the engine's
// constants in its parameters, and does not compute them for each block.
template <class Engine, class Dist>
  requires requires(Engine e) { e.in_subsequence(0); }
struct draws_of_item<basic_key<Engine>, Dist> : drawing_functor {
  draws_of_item(drawing_functor /*base*/, const basic_key<Engine>& k, const Dist& dist)
      : first{derive_item(k, purpose::draws, 0)}, dist{dist}, origin{first.seek(0)} {}

  basic_key<Engine> first;
  Dist dist;
  Engine origin;

  template <class Visit>
  friend void for_each_part(const draws_of_item& self, const Visit& visit) {
    visit(self.dist);
  }

  THRAND_DETAIL_INLINE draws<Dist, Engine> operator()(std::int64_t id) const {
    const basic_key<Engine> own{first.seed(), first.subsequence() + static_cast<std::uint64_t>(id)};
    return {{own, dist}, origin.in_subsequence(own.subsequence())};
  }
};

}  // namespace detail

namespace views {

/// Element i is `thrand::draws(key, dist, i)`, from which a later stage takes as many values as it
/// wants: the steps of a path, or a row of a matrix.
template <detail::any_key Key, distribution Dist>
[[nodiscard]] auto draws(const Key& k, const Dist& dist, std::int64_t n) {
  return view{detail::by_index<Key, Dist>(detail::draws_of_item<Key, Dist>{{}, k, dist}), n};
}

}  // namespace views
}  // namespace thrand
