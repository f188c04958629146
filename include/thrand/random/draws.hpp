#pragma once

#include <thrand/detail/packet_queue.hpp>
#include <thrand/detail/sequence.hpp>

#include <cstdint>

namespace thrand {

// As many values as item `id` (a particle, a path) wants: `auto d = draws(key, dist, id); d();`.
// They depend on nothing but key, distribution, id and their order, and are independent of the
// iterators on the same key.
template <distribution Dist, engine Engine = philox4x32>
class draws {
 public:
  using result_type = typename Dist::result_type;

  template <detail::integer Id>
  THRAND_INLINE draws(const basic_key<Engine>& k, const Dist& dist, Id id)
      : sequence_{detail::derive_item(k, detail::purpose::draws, static_cast<std::uint64_t>(id)),
                  dist} {}

  THRAND_INLINE result_type operator()() {
    if (values_.empty()) {
      values_.refill(sequence_.packet_of(engine_.words(), index_));
      index_ += size;
      engine_.jump(1);
    }
    return values_.pop();
  }

 private:
  static constexpr int size = detail::sequence<Dist, Engine>::packet_size;

  detail::sequence<Dist, Engine> sequence_;
  Engine engine_ = sequence_.key.seek(0);
  std::uint64_t index_ = 0;
  detail::packet_queue<result_type, size> values_;
};

}  // namespace thrand
