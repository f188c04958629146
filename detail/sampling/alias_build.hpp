// Builds an alias table in integers, by two scans and a search for each bucket. The table is that
// of a sweep from left to right, in which the buckets with too much pour into those with too
// little, after Hübschle-Schneider and Sanders, "Parallel weighted random sampling" (2019).
#pragma once

#include <thrand/detail/sampling/weight_sums.hpp>

#include <cstdint>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The weights share 2^63 units of probability.
inline constexpr int mass_bits = 63;

// How much buckets lack of being full, and how much they have to spare.
struct alignas(16) imbalance {
  std::uint64_t lack, spare;

  THRAND_DETAIL_INLINE friend imbalance operator+(const imbalance& a, const imbalance& b) {
    return {a.lack + b.lack, a.spare + b.spare};
  }
};

// Rounding the running sums, and not the weights, makes the masses add up and keeps zeros zero.
struct imbalance_of_bucket {
  const __uint128_t* sums;
  std::int64_t n;
  std::uint64_t capacity;
  const input_status* status;

  THRAND_DETAIL_INLINE imbalance operator()(std::int64_t i) const {
    if (!status->ok()) return {};
    const std::uint64_t mass = i < n ? mass_before(i + 1) - mass_before(i) : 0;
    return mass < capacity ? imbalance{capacity - mass, 0} : imbalance{0, mass - capacity};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t mass_before(std::int64_t i) const {
    if (i == 0) return 0;
    const int excess = bits_past_64(sums[n - 1]);
    return static_cast<std::uint64_t>((sums[i - 1] >> excess << mass_bits) /
                                      static_cast<std::uint64_t>(sums[n - 1] >> excess));
  }
};

// Lay what the buckets lack end to end, and beside it what they can spare. One that lacks is filled
// by the giver beside its start. A giver may so give too much, and is then filled by the next.
struct fill_bucket {
  const imbalance* sums;
  std::int64_t buckets;
  std::uint64_t capacity;
  const input_status* status;
  std::uint32_t* entries;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    if (!status->ok()) return set(i, 0, 0);
    const imbalance before = i == 0 ? imbalance{} : sums[i - 1];
    const imbalance after = sums[i];
    std::uint64_t lack = after.lack - before.lack;
    std::uint64_t start = before.lack;
    if (after.spare != before.spare) {
      start = after.spare;
      lack = first_above<&imbalance::lack>(start - 1)->lack - start;
    }
    if (lack == 0) return set(i, capacity - 1, i);
    set(i, capacity - lack, first_above<&imbalance::spare>(start) - sums);
  }

  template <std::uint64_t imbalance::* Part>
  [[nodiscard]] THRAND_DETAIL_INLINE const imbalance* first_above(std::uint64_t x) const {
    return sums + partition_point<std::int64_t>(buckets,
                                                [&](std::int64_t i) { return sums[i].*Part <= x; });
  }

  // In the form that alias_distribution reads.
  THRAND_DETAIL_INLINE void set(std::int64_t i, std::uint64_t threshold, std::int64_t alias) const {
    entries[i] = static_cast<std::uint32_t>((threshold >> 31) * buckets + alias);
    entries[buckets + i] = static_cast<std::uint32_t>(threshold << 1);
  }
};

// `entries` has two words for each bucket, of which there are a power of two, and at least n.
template <class It>
void build_alias_table(const exec_policy& exec, It weights, std::int64_t n,
                       uvector<std::uint32_t>& entries, input_status* status) {
  const uvector<__uint128_t> sums = detail::sums_of_weights(exec, weights, n, status);
  const auto buckets = static_cast<std::int64_t>(entries.size() / 2);
  const std::uint64_t capacity = (std::uint64_t{1} << mass_bits) / buckets;
  uvector<imbalance> imbalances(entries.size() / 2, exec);
  detail::running_sums(exec, buckets, imbalance_of_bucket{sums.data(), n, capacity, status},
                       imbalances.data());
  detail::for_each_index(exec, buckets,
                         fill_bucket{imbalances.data(), buckets, capacity, status, entries.data()});
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
