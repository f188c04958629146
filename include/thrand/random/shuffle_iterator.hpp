#pragma once

#include <thrand/detail/base/require.hpp>
#include <thrand/detail/iterators/index_iterator.hpp>
#include <thrand/detail/sampling/permutation_source.hpp>

#include <thrust/iterator/iterator_traits.h>

#include <cstdint>

namespace thrand {

/// A position in a random permutation of 0 to size() - 1. It points at no memory: reading computes
/// the value, in constant time on average. From size() on, a position holds its own number.
///
/// It has the types and operators of a random-access iterator, and `index()` returns its position.
template <detail::integer T = std::int64_t, detail::any_key Key = key, bool Inverse = false>
class shuffle_iterator : public detail::index_iterator<shuffle_iterator<T, Key, Inverse>, T> {
 public:
  shuffle_iterator() = default;

  template <detail::integer Size>
  THRAND_DETAIL_INLINE shuffle_iterator(const Key& k, Size n) : order_{k, checked(n)} {}

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t size() const { return order_.size(); }

  /// The start of the inverse permutation, whose element x is the position of x in this one.
  [[nodiscard]] THRAND_DETAIL_INLINE shuffle_iterator<T, Key, !Inverse> inverse() const {
    shuffle_iterator<T, Key, !Inverse> other;
    other.order_ = order_;
    return other;
  }

  THRAND_DETAIL_INLINE T operator*() const {
    return static_cast<T>(order_.get().template at<Inverse>(this->index()));
  }

 private:
  friend class shuffle_iterator<T, Key, !Inverse>;
  friend struct detail::source_traits<shuffle_iterator>;

  friend detail::owner* owner_of(const shuffle_iterator& self)
    requires detail::deferred_key<Key>
  {
    return owner_of(self.order_.key);
  }

  // Device code cannot throw, and gets the empty permutation for a size past the limit.
  template <class Size>
  THRAND_DETAIL_INLINE static std::uint64_t checked(Size size) {
    const auto n = static_cast<std::uint64_t>(size);
    const bool is_size = !detail::is_negative(size) && n <= detail::permutation::most_elements;
    detail::require(is_size, "thrand::shuffle_iterator: the size must be from 0 to 2^63");
    detail::require(n == 0 || detail::fits<T>(n - 1),
                    "thrand::shuffle_iterator: the last index must fit the value type");
    return is_size ? n : 0;
  }

  detail::keyed_permutation<Key> order_{};
};

/// The start of the permutation of 0 to n - 1 that a key chooses.
template <detail::integer T = std::int64_t, detail::any_key Key, detail::integer Size>
[[nodiscard]] THRAND_DETAIL_INLINE shuffle_iterator<T, Key> make_shuffle_iterator(const Key& k,
                                                                                  Size n) {
  return {k, n};
}

template <class T, class Key, bool Inverse>
struct detail::source_traits<shuffle_iterator<T, Key, Inverse>> {
  static constexpr bool is_random = true;

  THRAND_DETAIL_INLINE static auto make(const shuffle_iterator<T, Key, Inverse>& it) {
    return shuffle_source<T, Key, Inverse>{it.order_, it.index()};
  }
};

}  // namespace thrand

THRUST_NAMESPACE_BEGIN

template <class T, class Key, bool Inverse>
struct iterator_system<::thrand::shuffle_iterator<T, Key, Inverse>>
    : ::thrand::detail::system_of<Key> {};

THRUST_NAMESPACE_END
