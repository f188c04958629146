#pragma once

#include <thrand/detail/sequence.hpp>
#include <thrand/detail/thrust_overloads.hpp>

#include <thrust/iterator/iterator_traits.h>

#include <cstdint>
#include <cuda/std/iterator>

namespace thrand {

// A position in the random sequence of a key and a distribution. It points at no memory: reading
// computes the value, in constant time, on host or device. Only iterators of one sequence compare.
template <distribution Dist, engine Engine = philox4x32>
class random_iterator : detail::overloads::found_by_lookup {
  using self = random_iterator;

 public:
  using iterator_category = cuda::std::random_access_iterator_tag;
  using value_type = typename Dist::result_type;
  using difference_type = std::int64_t;
  using reference = value_type;
  using pointer = void;

  random_iterator() = default;

  THRAND_INLINE random_iterator(const basic_key<Engine>& k, const Dist& dist,
                                std::uint64_t index = 0)
      : sequence_{k, dist}, index_{index} {}

  [[nodiscard]] THRAND_INLINE basic_key<Engine> key() const { return sequence_.key; }
  [[nodiscard]] THRAND_INLINE Dist distribution() const { return sequence_.dist; }
  [[nodiscard]] THRAND_INLINE std::uint64_t index() const { return index_; }

  THRAND_INLINE value_type operator*() const { return sequence_.element(index_); }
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
  detail::sequence<Dist, Engine> sequence_{};
  std::uint64_t index_ = 0;
};

template <engine Engine, distribution Dist>
THRAND_INLINE random_iterator<Dist, Engine> make_random_iterator(const basic_key<Engine>& k,
                                                                 const Dist& dist) {
  return {k, dist};
}

template <class Dist, class Engine>
struct detail::source_traits<random_iterator<Dist, Engine>> {
  static constexpr bool is_random = true;

  THRAND_INLINE static auto make(const random_iterator<Dist, Engine>& it) {
    using seeded = seeded_sequence<sequence<Dist, Engine>>;
    return random_source<seeded>{{{it.key(), it.distribution()}}, it.index()};
  }
};

}  // namespace thrand

THRUST_NAMESPACE_BEGIN

template <class Dist, class Engine>
struct iterator_system<::thrand::random_iterator<Dist, Engine>> {
  using type = any_system_tag;
};

THRUST_NAMESPACE_END
