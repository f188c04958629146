#pragma once

#include <thrand/detail/base/attributes.hpp>

#ifdef __CUDACC_RTC__
namespace thrand::detail::overloads {
struct found_by_lookup {};  // NVRTC compiles none of Thrust's algorithms
}  // namespace thrand::detail::overloads
#else
#include <thrand/detail/iterators/system_of.hpp>
#include <thrand/detail/iterators/thrust_overloads.hpp>
#endif

#include <cuda/std/iterator>

namespace thrand::detail {

// All of a random-access iterator but `operator*`, which Self computes from `index()`.
template <class Self, class T>
class index_iterator : overloads::found_by_lookup {
 public:
  using iterator_category = cuda::std::random_access_iterator_tag;
  using value_type = T;
  using difference_type = std::int64_t;
  using reference = T;
  using pointer = void;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t index() const { return index_; }

  THRAND_DETAIL_INLINE T operator[](difference_type n) const {
    return *(static_cast<const Self&>(*this) + n);
  }

  THRAND_DETAIL_INLINE Self& operator+=(difference_type n) {
    index_ += static_cast<std::uint64_t>(n);
    return static_cast<Self&>(*this);
  }
  THRAND_DETAIL_INLINE Self& operator-=(difference_type n) {
    index_ -= static_cast<std::uint64_t>(n);
    return static_cast<Self&>(*this);
  }
  THRAND_DETAIL_INLINE Self& operator++() { return *this += 1; }
  THRAND_DETAIL_INLINE Self& operator--() { return *this -= 1; }
  THRAND_DETAIL_INLINE Self operator++(int) { return ++*this - 1; }
  THRAND_DETAIL_INLINE Self operator--(int) { return --*this + 1; }

  THRAND_DETAIL_INLINE friend Self operator+(Self it, difference_type n) { return it += n; }
  THRAND_DETAIL_INLINE friend Self operator+(difference_type n, Self it) { return it += n; }
  THRAND_DETAIL_INLINE friend Self operator-(Self it, difference_type n) { return it -= n; }
  THRAND_DETAIL_INLINE friend difference_type operator-(const Self& a, const Self& b) {
    return static_cast<difference_type>(a.index() - b.index());
  }
  THRAND_DETAIL_INLINE friend bool operator==(const Self& a, const Self& b) { return a - b == 0; }
  THRAND_DETAIL_INLINE friend bool operator<(const Self& a, const Self& b) { return a - b < 0; }
  THRAND_DETAIL_INLINE friend bool operator>(const Self& a, const Self& b) { return b < a; }
  THRAND_DETAIL_INLINE friend bool operator<=(const Self& a, const Self& b) { return !(b < a); }
  THRAND_DETAIL_INLINE friend bool operator>=(const Self& a, const Self& b) { return !(a < b); }

 private:
  friend Self;

  index_iterator() = default;
  THRAND_DETAIL_INLINE explicit index_iterator(std::uint64_t index) : index_{index} {}

  std::uint64_t index_ = 0;
};

}  // namespace thrand::detail
