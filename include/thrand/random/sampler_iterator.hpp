/// @file
/// Random iterators over a user's own sampler.
#pragma once

#include <thrand/detail/iterators/by_index.hpp>
#include <thrand/random/element_engine.hpp>
#include <thrand/random/random_iterator.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

template <class Key, class Sampler>
struct draw_with_sampler : drawing_functor {
  using engine_type = element_engine<typename Key::engine_type>;

  Key key;
  Sampler sampler;

  template <class Visit>
  friend void for_each_part(const draw_with_sampler& self, const Visit& visit) {
    visit(self.key);
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE std::decay_t<std::invoke_result_t<const Sampler&, engine_type&>> operator()(
      std::int64_t index) const {
    engine_type words{read_key(key), index};
    return sampler(words);
  }
};

}  // namespace thrand::detail

namespace thrand {

/// Element i is `sampler(engine)`, on `element_engine{key, i}`.
THRAND_DETAIL_ANY_SPACE
template <detail::any_key Key, std::invocable<element_engine<typename Key::engine_type>&> Sampler>
  requires(!distribution<Sampler>)
THRAND_DETAIL_INLINE auto make_random_iterator(const Key& k, const Sampler& sampler) {
  static_assert(std::is_class_v<Sampler> &&
                    std::invocable<const Sampler&, element_engine<typename Key::engine_type>&>,
                "thrand: a sampler must be a lambda or function object, and not mutable");
  return detail::by_index<Key>(detail::draw_with_sampler<Key, Sampler>{{}, k, sampler});
}

}  // namespace thrand
