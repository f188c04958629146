#pragma once

#include <thrand/detail/base/require.hpp>
#include <thrand/random/key.hpp>

namespace thrand {

/// Hands out a fresh key at each call. It cannot be copied, since a copy would repeat its keys.
/// For the same reason, one that was moved from throws until it is assigned to.
template <engine Engine>
class basic_generator {
 public:
  using key_type = basic_key<Engine>;

  struct state_type {
    key_type key;
    std::uint64_t count = 0;  ///< keys handed out

    bool operator==(const state_type&) const = default;
  };

  template <detail::integer Seed, detail::integer Subsequence = int>
  THRAND_DETAIL_INLINE constexpr explicit basic_generator(Seed seed, Subsequence subsequence = 0)
      : state_{key_type{seed, subsequence}} {}

  THRAND_DETAIL_INLINE constexpr explicit basic_generator(const key_type& k) : state_{k} {}

  /// Goes on from where `state()` was taken.
  THRAND_DETAIL_INLINE constexpr explicit basic_generator(const state_type& state)
      : state_{state} {}

  THRAND_DETAIL_INLINE constexpr basic_generator(basic_generator&& other) noexcept
      : state_{other.state_}, live_{other.give_up()} {}

  THRAND_DETAIL_INLINE constexpr basic_generator& operator=(basic_generator&& other) noexcept {
    state_ = other.state_;
    live_ = other.give_up();
    return *this;
  }

  THRAND_DETAIL_INLINE constexpr key_type next() {
    require_live();
    return detail::derive(state_.key, detail::purpose::next, state_.count++);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE constexpr state_type state() const {
    require_live();
    return state_;
  }

 private:
  THRAND_DETAIL_INLINE constexpr bool give_up() {
    const bool was_live = live_;
    live_ = false;
    return was_live;
  }

  THRAND_DETAIL_INLINE constexpr void require_live() const {
    detail::require(live_, "thrand::generator: it was moved from, and its keys went with the move");
  }

  state_type state_;
  bool live_ = true;
};

using generator = basic_generator<philox4x32>;
using philox8_generator = basic_generator<philox4x32_8>;

}  // namespace thrand
