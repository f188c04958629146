#pragma once

#include <thrand/detail/keys/packet_queue.hpp>
#include <thrand/detail/keys/stateful_calls.hpp>
#include <thrand/detail/sequence/sequence.hpp>

#ifdef __CUDA_ARCH__
#include <thrand/detail/sequence/for_packets.hpp>
#else
#include <thrand/detail/simd/for_packets.hpp>
#endif

#include <cstdint>

namespace thrand {
namespace detail {

template <class Key, class Dist>
struct draws_of_item;

}  // namespace detail

/// As many values as item `id` (a particle, a path) wants: `auto d = draws(key, dist, id); d();`.
/// They depend on nothing but key, distribution, id and their order, and are independent of the
/// iterators on the same key.
template <distribution Dist, engine Engine = philox4x32>
class draws {
 public:
  using result_type = typename Dist::result_type;

  template <detail::integer Id>
  THRAND_DETAIL_INLINE draws(const basic_key<Engine>& k, const Dist& dist, Id id)
      : sequence_{detail::derive_item(k, detail::purpose::draws, static_cast<std::uint64_t>(id)),
                  dist} {}

  THRAND_DETAIL_INLINE result_type operator()() {
    if (values_.empty()) {
      values_.refill(sequence_.packet_of(engine_.words(), index_));
      index_ += size;
      engine_.jump(1);
    }
    return values_.pop();
  }

  /// Calls f with each of the next n values, which is faster than n calls of the above. They are
  /// set aside first, so what f itself draws comes after them.
  template <class F>
  THRAND_DETAIL_INLINE void for_each(std::int64_t n, F&& f) {
    draws aside = *this;
    discard(n);
    aside.pass_to(n, f);
  }

 private:
  template <class, class>
  friend struct detail::draws_of_item;

  THRAND_DETAIL_INLINE draws(const detail::sequence<Dist, Engine>& own,
                             const engine_position<Engine>& at_start)
      : sequence_{own}, engine_{at_start} {}

  static constexpr int size = detail::sequence<Dist, Engine>::packet_size;

  THRAND_DETAIL_INLINE void discard(std::int64_t n) {
    for (; n > 0 && !values_.empty(); --n) values_.pop();
    if (n <= 0) return;
    const auto packets = static_cast<std::uint64_t>(n / size);
    engine_.jump(packets);
    index_ += packets * size;
    for (n %= size; n > 0; --n) (*this)();
  }

  THRAND_DETAIL_ANY_SPACE
  template <class F>
  THRAND_DETAIL_INLINE void pass_to(std::int64_t n, F& f) {
    for (; n > 0 && !values_.empty(); --n) f(values_.pop());
    if (n >= size) {
      // A step cannot cross a multiple of 2^32 blocks.
      const std::uint32_t room = ~static_cast<std::uint32_t>(index_ / size);
      const auto packets = static_cast<std::uint32_t>(detail::min_of<std::int64_t>(n / size, room));
      detail::for_packets(sequence_, engine_, index_, packets, f);
      n -= std::int64_t{packets} * size;
    }
    for (; n > 0; --n) f((*this)());
  }

  detail::sequence<Dist, Engine> sequence_;
  engine_position<Engine> engine_ = sequence_.key.seek(0);
  std::uint64_t index_ = 0;
  detail::packet_queue<result_type, size> values_;
};

}  // namespace thrand
