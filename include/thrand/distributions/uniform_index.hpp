#pragma once

#include <thrand/distributions/uniform_int.hpp>

#include <cstdint>

namespace thrand {

// A position among n: the values of uniform_int<T>{0, n - 1}.
template <detail::integer T = std::int64_t>
class uniform_index : public uniform_int<T> {
 public:
  THRAND_INLINE uniform_index() : uniform_index{1} {}

  template <detail::integer N>
  THRAND_INLINE explicit uniform_index(N n) : uniform_int<T>{0, last(n)} {}

 private:
  template <class N>
  THRAND_INLINE static T last(N n) {
    detail::require(n > 0, "thrand::uniform_index: n must be positive");
    detail::require(detail::fits<T>(n - 1),
                    "thrand::uniform_index: n - 1 must fit the result type");
    return static_cast<T>(n - 1);
  }
};

}  // namespace thrand
