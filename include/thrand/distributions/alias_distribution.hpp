#pragma once

#include <thrand/detail/runtime/device_only.hpp>
#include <thrand/detail/runtime/owner.hpp>
#include <thrand/distributions/distribution.hpp>

#include <thrust/iterator/detail/device_system_tag.h>

#include <cstdint>

namespace thrand::inline THRAND_DETAIL_BACKEND {

template <detail::integer T>
class alias_table;

/// A view of an alias_table, which only the device can draw from. The method is from Walker, "An
/// efficient method for generating discrete random variables with general distributions" (1977).
///
/// A word's low bits pick one of 2^m buckets, and the others are compared with its threshold. An
/// entry has the same form, with the bucket's alias below the threshold's leading bits. So unless
/// those tie, the smaller of word and entry ends in the answer.
template <detail::integer T = int>
class alias_distribution : public distribution_base<alias_distribution<T>> {
 public:
  using result_type = T;
  using word_type = std::uint32_t;
  using system = thrust::device_system_tag;

  alias_distribution() = default;

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    return value_of(detail::min_of(word, entry_of(word)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool suffices(word_type word) const {
    return (word ^ entry_of(word)) > mask_;
  }

  /// The thresholds' other bits follow the entries.
  template <class Generator>
  THRAND_DETAIL_INLINE T resume(word_type word, Generator& generator) const {
    const std::uint32_t rest = entries_[std::uint64_t{mask_} + 1 + (word & mask_)];
    return value_of(detail::next_word<word_type>(generator) < rest ? word : entry_of(word));
  }

 private:
  friend class alias_table<T>;

  friend detail::owner* owner_of(const alias_distribution& self) { return self.owner_; }

  alias_distribution(const std::uint32_t* entries, std::uint32_t mask, T first,
                     detail::owner* table)
      : entries_{entries}, mask_{mask}, first_{first}, owner_{table} {}

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t entry_of(word_type word) const {
    detail::require_device("thrand: an alias table can be read only on the device");
    return entries_[word & mask_];
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T value_of(std::uint32_t bits) const {
    return static_cast<T>(first_ + (bits & mask_));
  }

  const std::uint32_t* entries_ = nullptr;
  std::uint32_t mask_ = 0;
  T first_ = 0;
  detail::owner* owner_ = nullptr;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
