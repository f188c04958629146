#pragma once

#include <thrand/detail/late_source.hpp>
#include <thrand/detail/thrust_overloads.hpp>

#include <thrust/iterator/iterator_traits.h>

#include <cstdint>
#include <cuda/std/iterator>

namespace thrand {

// A position in the random sequence of a key and a distribution. It points at no memory: reading
// computes the value, in constant time, on host or device. Only iterators of one sequence compare.
// With a device key, only the device can read it.
template <distribution Dist, engine Engine = philox4x32, detail::any_key Key = basic_key<Engine>>
class random_iterator : detail::overloads::found_by_lookup {
  using self = random_iterator;

 public:
  using iterator_category = cuda::std::random_access_iterator_tag;
  using value_type = typename Dist::result_type;
  using difference_type = std::int64_t;
  using reference = value_type;
  using pointer = void;

  random_iterator() = default;

  THRAND_INLINE random_iterator(const Key& k, const Dist& dist, std::uint64_t index = 0)
      : key_{k}, dist_{dist}, index_{index} {}

  [[nodiscard]] THRAND_INLINE Key key() const { return key_; }
  [[nodiscard]] THRAND_INLINE Dist distribution() const { return dist_; }
  [[nodiscard]] THRAND_INLINE std::uint64_t index() const { return index_; }

  THRAND_INLINE value_type operator*() const {
    return detail::sequence<Dist, Engine>{detail::read_key(key_), dist_}.element(index_);
  }
  THRAND_INLINE value_type operator[](difference_type n) const { return *(*this + n); }

  THRAND_INLINE random_iterator& operator+=(difference_type n) {
    index_ += static_cast<std::uint64_t>(n);
    return *this;
  }
  THRAND_INLINE random_iterator& operator-=(difference_type n) {
    index_ -= static_cast<std::uint64_t>(n);
    return *this;
  }
  THRAND_INLINE random_iterator& operator++() { return *this += 1; }
  THRAND_INLINE random_iterator& operator--() { return *this -= 1; }
  THRAND_INLINE random_iterator operator++(int) { return ++*this - 1; }
  THRAND_INLINE random_iterator operator--(int) { return --*this + 1; }

  THRAND_INLINE friend self operator+(self it, difference_type n) { return it += n; }
  THRAND_INLINE friend self operator+(difference_type n, self it) { return it += n; }
  THRAND_INLINE friend self operator-(self it, difference_type n) { return it -= n; }
  THRAND_INLINE friend difference_type operator-(const self& a, const self& b) {
    return static_cast<difference_type>(a.index_ - b.index_);
  }
  THRAND_INLINE friend bool operator==(const self& a, const self& b) { return a - b == 0; }
  THRAND_INLINE friend bool operator<(const self& a, const self& b) { return a - b < 0; }
  THRAND_INLINE friend bool operator>(const self& a, const self& b) { return b < a; }
  THRAND_INLINE friend bool operator<=(const self& a, const self& b) { return !(b < a); }
  THRAND_INLINE friend bool operator>=(const self& a, const self& b) { return !(a < b); }

 private:
  Key key_{};
  Dist dist_{};
  std::uint64_t index_ = 0;
};

template <class Key, class Dist, class... Index>
random_iterator(Key, Dist, Index...) -> random_iterator<Dist, typename Key::engine_type, Key>;

template <detail::any_key Key, distribution Dist>
THRAND_INLINE auto make_random_iterator(const Key& k, const Dist& dist) {
  return random_iterator<Dist, typename Key::engine_type, Key>{k, dist};
}

template <class Dist, class Engine, class Key>
struct detail::source_traits<random_iterator<Dist, Engine, Key>> {
  static constexpr bool is_random = true;

  THRAND_INLINE static auto make(const random_iterator<Dist, Engine, Key>& it) {
    return detail::source_of(it.key(), it.distribution(), it.index());
  }
};

}  // namespace thrand

THRUST_NAMESPACE_BEGIN

template <class Dist, class Engine, class Key>
struct iterator_system<::thrand::random_iterator<Dist, Engine, Key>>
    : ::thrand::detail::key_system<Key> {};

THRUST_NAMESPACE_END
