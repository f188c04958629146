#pragma once

#include <thrand/detail/keys/derive.hpp>
#include <thrand/detail/keys/label.hpp>
#include <thrand/random/philox.hpp>

#include <cuda/std/array>

namespace thrand {

/// Names one random sequence. Everything made from the same key shares its bits, so split a key by
/// purpose, and fold counters into the parts.
template <engine Engine>
class basic_key {
 public:
  using engine_type = Engine;

  basic_key() = default;

  /// Negative numbers count modulo 2^64.
  template <detail::integer Seed, detail::integer Subsequence = int>
  THRAND_DETAIL_INLINE constexpr explicit basic_key(Seed seed, Subsequence subsequence = 0)
      : seed_{static_cast<std::uint64_t>(seed)},
        subsequence_{static_cast<std::uint64_t>(subsequence)} {}

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint64_t seed() const { return seed_; }
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr std::uint64_t subsequence() const {
    return subsequence_;
  }

  /// An independent key for each list of integers and C strings. `fold_in(a, b)` is
  /// `fold_in(a).fold_in(b)`.
  template <detail::plain_label First, detail::plain_label... Rest>
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr basic_key fold_in(First first, Rest... rest) const {
    return detail::fold_in(*this, first, rest...);
  }

  /// The host may also pass a `std::string` or `std::string_view`. Only a string's bytes count.
  template <class... Label>
    requires detail::labels_with_class<Label...>
  [[nodiscard]] THRAND_DETAIL_NVRTC constexpr basic_key fold_in(const Label&... labels) const {
    return detail::fold_in(*this, detail::without_class(labels)...);
  }

  /// N independent keys. Key j is the same for every N.
  template <std::size_t N = 2>
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr cuda::std::array<basic_key, N> split() const {
    cuda::std::array<basic_key, N> keys{};
    for (std::size_t j = 0; j != N; ++j) keys[j] = detail::derive(*this, detail::purpose::split, j);
    return keys;
  }

  /// The engine at block n of this key's sequence.
  [[nodiscard]] THRAND_DETAIL_INLINE constexpr engine_position<Engine> seek(std::uint64_t n) const {
    return Engine::seek(seed_, subsequence_, n);
  }

  bool operator==(const basic_key&) const = default;

 private:
  std::uint64_t seed_ = 0;
  std::uint64_t subsequence_ = 0;
};

using key = basic_key<philox4x32>;
using philox8_key = basic_key<philox4x32_8>;

}  // namespace thrand
