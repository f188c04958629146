#pragma once

#include <thrand/random/key.hpp>

#include <cstdint>

namespace thrand {

// Hands out a fresh key at each call. It cannot be copied, since a copy would repeat its keys.
template <engine Engine>
class basic_generator {
 public:
  using key_type = basic_key<Engine>;

  struct state_type {
    key_type key;
    std::uint64_t count = 0;  // keys handed out

    bool operator==(const state_type&) const = default;
  };

  template <detail::integer Seed, detail::integer Subsequence = int>
  THRAND_INLINE constexpr explicit basic_generator(Seed seed, Subsequence subsequence = 0)
      : state_{key_type{seed, subsequence}} {}

  THRAND_INLINE constexpr explicit basic_generator(const key_type& k) : state_{k} {}

  // Goes on from where `state()` was taken.
  THRAND_INLINE constexpr explicit basic_generator(const state_type& state) : state_{state} {}

  basic_generator(basic_generator&&) = default;
  basic_generator& operator=(basic_generator&&) = default;

  THRAND_INLINE constexpr key_type next() {
    return detail::derive(state_.key, detail::purpose::next, state_.count++);
  }

  [[nodiscard]] THRAND_INLINE constexpr state_type state() const { return state_; }

 private:
  state_type state_;
};

using generator = basic_generator<philox4x32>;

}  // namespace thrand
