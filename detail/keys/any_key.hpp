#pragma once

#include <thrand/random/key.hpp>

namespace thrand::detail {

// A key that only the device can read, and only when a kernel runs.
template <class Key>
concept deferred_key = requires(const Key& k) {
  { k.get() } -> std::same_as<basic_key<typename Key::engine_type>>;
  typename Key::system;
};

template <class Key>
concept any_key = deferred_key<Key> || std::same_as<Key, basic_key<typename Key::engine_type>>;

template <any_key Key>
THRAND_DETAIL_INLINE basic_key<typename Key::engine_type> read_key(const Key& k) {
  if constexpr (deferred_key<Key>) {
    return k.get();
  } else {
    return k;
  }
}

}  // namespace thrand::detail
