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

// Where the values of a key can be computed.
template <class Key>
struct key_system {
  using type = thrust::any_system_tag;
};

template <late_key Key>
struct key_system<Key> {
  using type = typename Key::system;
};

}  // namespace thrand::detail
