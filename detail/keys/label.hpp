// What `fold_in` takes: integers, and text.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/detail/keys/derive.hpp>

namespace thrand::detail {

template <class Pointer>
concept points_to_text = std::is_pointer_v<Pointer> &&
                         (std::same_as<const std::remove_pointer_t<Pointer>, const char> ||
                          std::same_as<const std::remove_pointer_t<Pointer>, const char8_t>);

template <class T>
concept string_class = requires(const T& text) {
  typename T::traits_type;
  { text.data() } -> points_to_text;
  text.size();
};

// These are passed by value, since a kernel cannot refer to a constant of the host's.
template <class T>
concept plain_label = integer<T> || points_to_text<T>;

// These are for the host alone, whose members a kernel cannot call.
template <class... T>
concept labels_with_class =
    (string_class<T> || ...) && ((string_class<T> || plain_label<std::decay_t<T>>) && ...);

// Text as 128 bits. It has a key's members, so that `derive` can mix it.
struct digest {
  std::uint64_t low;
  std::uint64_t high;

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint64_t seed() const { return low; }
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint64_t subsequence() const { return high; }
};

template <class Char>
THRAND_DETAIL_INLINE constexpr digest digest_of(const Char* text, std::size_t size) {
  digest state{size, 0};
  for (std::size_t first = 0; first < size; first += 8) {
    std::uint64_t word = 0;
    for (std::size_t i = min_of(size, first + 8); i != first; --i)
      word = word << 8 | static_cast<unsigned char>(text[i - 1]);
    state = derive(state, purpose::text, word);
  }
  return state;
}

template <class Label>
THRAND_DETAIL_NVRTC constexpr auto without_class(const Label& label) {
  if constexpr (string_class<Label>) {
    return digest_of(label.data(), label.size());
  } else {
    return label;
  }
}

// For a device key too, which puts its derivations off.
template <class Key, class First, class... Rest>
THRAND_DETAIL_INLINE constexpr auto fold_in(const Key& key, First first, Rest... rest) {
  if constexpr (sizeof...(Rest) != 0) {
    return detail::fold_in(detail::fold_in(key, first), rest...);
  } else if constexpr (integer<First>) {
    return derive(key, purpose::fold_in, static_cast<std::uint64_t>(first));
  } else if constexpr (std::same_as<First, digest>) {
    return derive(derive(key, purpose::text, first.low), purpose::text, first.high);
  } else {
    require(first != nullptr, "thrand::key::fold_in: the string is a null pointer");
    std::size_t size = 0;
    while (first != nullptr && first[size] != 0) ++size;
    return detail::fold_in(key, digest_of(first, size));
  }
}

}  // namespace thrand::detail
