#pragma once

#include <thrand/detail/iterators/index_iterator.hpp>
#include <thrand/detail/sequence/sequence.hpp>

#ifndef __CUDACC_RTC__
#include <thrand/detail/fusion/random_source.hpp>

#include <thrust/iterator/iterator_traits.h>
#endif

namespace thrand {

/// A position in the random sequence of a key and a distribution. It points at no memory: reading
/// computes the value, in constant time, on host or device. Only iterators of one sequence compare.
/// With a device key or a table, only the device can read it.
///
/// It has the types and operators of a random-access iterator, and `index()` returns its position.
template <distribution Dist, engine Engine = philox4x32, detail::any_key Key = basic_key<Engine>>
class random_iterator : public detail::index_iterator<random_iterator<Dist, Engine, Key>,
                                                      typename Dist::result_type> {
 public:
  random_iterator() = default;

  THRAND_DETAIL_INLINE random_iterator(const Key& k, const Dist& dist, std::uint64_t index = 0)
      : random_iterator::index_iterator{index}, key_{k}, dist_{dist} {}

  [[nodiscard]] THRAND_DETAIL_INLINE Key key() const { return key_; }
  [[nodiscard]] THRAND_DETAIL_INLINE Dist distribution() const { return dist_; }

  THRAND_DETAIL_INLINE typename Dist::result_type operator*() const {
    return detail::sequence<Dist, Engine>{detail::read_key(key_), dist_}.element(this->index());
  }

 private:
  template <class Visit>
  THRAND_DETAIL_NVRTC friend void for_each_part(const random_iterator& self, const Visit& visit) {
    visit(self.key_);
    visit(self.dist_);
  }

  Key key_{};
  Dist dist_{};
};

template <class Key, class Dist, class... Index>
random_iterator(Key, Dist, Index...) -> random_iterator<Dist, typename Key::engine_type, Key>;

/// The start of the endless sequence of a key and a distribution.
template <detail::any_key Key, distribution Dist>
THRAND_DETAIL_INLINE auto make_random_iterator(const Key& k, const Dist& dist) {
  return random_iterator<Dist, typename Key::engine_type, Key>{k, dist};
}

}  // namespace thrand

#ifndef __CUDACC_RTC__

template <class Dist, class Engine, class Key>
struct thrand::detail::source_traits<thrand::random_iterator<Dist, Engine, Key>> {
  static constexpr bool is_random = true;

  THRAND_DETAIL_INLINE static auto make(const random_iterator<Dist, Engine, Key>& it) {
    return detail::source_of(it.key(), it.distribution(), it.index());
  }
};

THRUST_NAMESPACE_BEGIN

template <class Dist, class Engine, class Key>
struct iterator_system<::thrand::random_iterator<Dist, Engine, Key>>
    : ::thrand::detail::system_of<Key, Dist> {};

THRUST_NAMESPACE_END

#endif
