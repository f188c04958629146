// The random leaves of a source.
#pragma once

#include <thrand/detail/fusion/source.hpp>
#include <thrand/detail/keys/any_key.hpp>
#include <thrand/detail/sequence/register_cursors.hpp>
#include <thrand/detail/sequence/sequence.hpp>
#include <thrand/detail/simd/batch_cursor.hpp>

#ifdef __CUDACC__
#include <thrand/detail/sequence/cuda/shifted_cursor.hpp>
#include <thrand/detail/sequence/cuda/shortcut_cursor.hpp>
#endif

#include <cstdint>

namespace thrand::detail {

template <class Sequence>
struct random_source {
  static constexpr int packet_size = Sequence::packet_size;
  static constexpr bool reads_memory = false;
  static constexpr bool is_costly = samples<typename Sequence::distribution_type>;
  static constexpr bool may_fault = is_costly;
  static constexpr bool is_slower_than_memory =
      outlasts_store<typename Sequence::distribution_type> ||
      outlasts_store<typename Sequence::engine_type>;
  using plain_sequence = Sequence;
  using shortcuts = shortcuts_of<typename Sequence::distribution_type>;

  Sequence sequence;
  std::uint64_t index;

  THRAND_DETAIL_ANY_SPACE
  template <class F>
  [[nodiscard]] THRAND_DETAIL_INLINE auto identity(const F& f) const {
    return f(sequence.key, sequence.dist, index);
  }

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t first,
                                                     std::uint32_t count) const {
    using cursor_type = typename Mode::template random_cursor<Sequence>;
    return cursor_type::can_read(sequence, index + static_cast<std::uint64_t>(first), count);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    static_assert(mode_for<Mode, Sequence>);
    using cursor_type = typename Mode::template random_cursor<Sequence>;
    return cursor_type{sequence, index + static_cast<std::uint64_t>(first), offset};
  }
};

template <class Engine, class Dist>
THRAND_DETAIL_INLINE auto source_of(const basic_key<Engine>& k, const Dist& dist,
                                    std::uint64_t index) {
  return random_source<seeded_sequence<sequence<Dist, Engine>>>{{{k, dist}}, index};
}

// A random source that each thread seeds for itself.
template <class Key, class Dist>
struct deferred_source {
  using engine_type = typename Key::engine_type;
  using seeded = random_source<seeded_sequence<sequence<Dist, engine_type>>>;
  static constexpr int packet_size = seeded::packet_size;
  static constexpr bool reads_memory = seeded::reads_memory;
  static constexpr bool is_costly = seeded::is_costly;
  static constexpr bool is_slower_than_memory = seeded::is_slower_than_memory;
  static constexpr bool may_fault = seeded::may_fault;
  using plain_sequence = typename seeded::plain_sequence;
  using shortcuts = typename seeded::shortcuts;

  Key key;
  Dist dist;
  std::uint64_t index;

  THRAND_DETAIL_ANY_SPACE
  template <class F>
  [[nodiscard]] THRAND_DETAIL_INLINE auto identity(const F& f) const {
    return f(key, dist, index);
  }

  // That does not depend on the key.
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t first,
                                                     std::uint32_t count) const {
    return source_of(basic_key<engine_type>{}, dist, index).template is_aligned<Mode>(first, count);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    return source_of(key.get(), dist, index).template cursor<Mode>(first, offset);
  }
};

template <deferred_key Key, class Dist>
THRAND_DETAIL_INLINE auto source_of(const Key& k, const Dist& dist, std::uint64_t index) {
  return deferred_source<Key, Dist>{k, dist, index};
}

}  // namespace thrand::detail
