#pragma once

#include <thrand/random/key.hpp>

#include <thrust/iterator/detail/any_system_tag.h>

#include <concepts>

namespace thrand::detail {

// A key that only the device can read, and only when a kernel runs.
template <class Key>
concept late_key = requires(const Key& k) {
  { k.get() } -> std::same_as<basic_key<typename Key::engine_type>>;
  typename Key::system;
};

template <class Key>
concept any_key = late_key<Key> || std::same_as<Key, basic_key<typename Key::engine_type>>;

template <any_key Key>
THRAND_INLINE basic_key<typename Key::engine_type> read_key(const Key& k) {
  if constexpr (late_key<Key>) {
    return k.get();
  } else {
    return k;
  }
}

// Where values can be computed from these keys and distributions. One that reads device memory
// names its `system`.
template <class... Part>
struct system_of {
  using type = thrust::any_system_tag;
};

template <class First, class... Rest>
struct system_of<First, Rest...> : system_of<Rest...> {};

template <class First, class... Rest>
  requires requires { typename First::system; }
struct system_of<First, Rest...> {
  using type = typename First::system;
};

}  // namespace thrand::detail
