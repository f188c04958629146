// Elements with parts: libcu++'s tuples, pairs and arrays.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <cstddef>
#include <cuda/std/array>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <utility>

namespace thrand::detail {

// `with<U...>` is the same kind of element, with other parts.
template <class T>
struct shape {};

template <class... T>
struct shape<cuda::std::tuple<T...>> {
  template <class... U>
  using with = cuda::std::tuple<U...>;
  using indices = std::index_sequence_for<T...>;
};

template <class... T>
struct shape<cuda::std::pair<T...>> : shape<cuda::std::tuple<T...>> {};

template <class T, std::size_t N>
struct shape<cuda::std::array<T, N>> {
  template <class... U>
  using with = cuda::std::array<std::common_type_t<U...>, N>;
  using indices = std::make_index_sequence<N>;
};

template <class T>
using parts_of = typename shape<T>::indices;

template <class T>
concept has_parts = requires { typename parts_of<T>; };

// f of the innermost parts of one element, or of the matching parts of several.
template <class F>
struct part_by_part {
  F f;

  template <class T, class... More>
  THRAND_DETAIL_INLINE auto operator()(const T& x, const More&... more) const {
    if constexpr (has_parts<T>) {
      return all(parts_of<T>{}, x, more...);
    } else {
      return f(x, more...);
    }
  }

 private:
  template <std::size_t I, class... T>
  [[nodiscard]] THRAND_DETAIL_INLINE auto one(const T&... x) const {
    return (*this)(cuda::std::get<I>(x)...);
  }

  template <std::size_t... I, class T, class... More>
  [[nodiscard]] THRAND_DETAIL_INLINE auto all(std::index_sequence<I...> /*each*/, const T& x,
                                              const More&... more) const {
    using result = typename shape<T>::template with<decltype(one<I>(x, more...))...>;
    return result{one<I>(x, more...)...};
  }
};

}  // namespace thrand::detail
