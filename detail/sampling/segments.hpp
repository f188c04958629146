// What a sampler draws from: `count` segments, each a range of the elements with a key of its own.
// Together they have at most `elements`.
#pragma once

#include <thrand/algorithms/input_status.hpp>
#include <thrand/detail/fusion/iterator_traits.hpp>
#include <thrand/detail/keys/any_key.hpp>

#include <cstdint>

namespace thrand::detail {

struct segment_span {
  std::int64_t first, size;
};

template <class Key>
struct one_segment {
  static constexpr std::int64_t count = 1;

  Key key;
  std::int64_t elements;

  [[nodiscard]] THRAND_DETAIL_INLINE segment_span span(std::int64_t /*segment*/) const {
    return {0, elements};
  }
  [[nodiscard]] THRAND_DETAIL_INLINE auto key_of(std::int64_t /*segment*/) const {
    return read_key(key);
  }
};

// After a fault all segments are empty, so bad offsets are never followed.
template <class Key, class Offsets>
struct csr_segments {
  Key key;
  Offsets offsets;
  std::int64_t count;
  std::int64_t elements;
  input_status* status;

  [[nodiscard]] THRAND_DETAIL_INLINE segment_span span(std::int64_t segment) const {
    if (!status->ok()) return {};
    const auto first = static_cast<std::int64_t>(detail::read_at(offsets, segment));
    return {first, static_cast<std::int64_t>(detail::read_at(offsets, segment + 1)) - first};
  }
  [[nodiscard]] THRAND_DETAIL_INLINE auto key_of(std::int64_t segment) const {
    return read_key(key).fold_in(segment);
  }
};

// Segments that are a few of very many, such as those of a batch in a graph, so that `elements`
// says little about them. None has more than `longest` elements, and together they give at most
// `picks`. Their offsets are not known to rise: if they prove to have more than `elements`,
// note_overlap() is called.
template <class Segments>
concept gathered_segments = requires(const Segments& segments) {
  segments.longest;
  segments.picks;
};

// The least of segments * k and the elements, which bounds what all segments can give.
inline std::int64_t most_picks(std::int64_t segments, std::int64_t k, std::int64_t elements) {
  return k == 0 || segments <= elements / k ? segments * k : elements;
}

}  // namespace thrand::detail
