// Builds an alias table in integers, by two scans and a search for each bucket. The table is that
// of a sweep from left to right, in which the buckets with too much pour into those with too
// little, after Hübschle-Schneider and Sanders, "Parallel weighted random sampling" (2019).
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/memory/scalar.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/bit>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The weights share 2^63 units of probability.
inline constexpr int mass_bits = 63;

struct weight_summary {
  first_fault fault;
  int top_exponent = no_exponent;  // of the weights that can be drawn

  THRAND_DETAIL_INLINE friend weight_summary operator+(const weight_summary& a,
                                                       const weight_summary& b) {
    return {a.fault + b.fault, max_of(a.top_exponent, b.top_exponent)};
  }
};

// A table needs one weight that can be drawn.
struct deliver_table_status {
  const weight_summary* found;
  input_status* status;

  THRAND_DETAIL_INLINE void operator()() const {
    deliver(status, found->fault.status(found->top_exponent != no_exponent ? 1 : 0, 1));
  }
};

template <class Number>
struct inspect_weight {
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE weight_summary apply(const Number& x,
                                                          std::int64_t index) const {
    const weight<Number> w{x};
    return {first_fault::of(w.fault(), index), w.can_be_drawn() ? w.split().exponent : no_exponent};
  }
};

// A weight in fixed point, where the greatest has 96 bits. The sum of 2^31 of them fits.
template <class It>
struct fixed_weight {
  It weights;
  const weight_summary* found;

  THRAND_DETAIL_INLINE __uint128_t operator()(std::int64_t i) const {
    using weight_type = weight<value_of<It>>;
    const weight_type w{detail::read_at(weights, i)};
    if (!w.can_be_drawn()) return 0;
    const auto [digits, exponent] = w.split();
    return __uint128_t{digits} << (96 - weight_type::width) >>
           min_of(found->top_exponent - exponent, 96);
  }
};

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
    const auto excess = cuda::std::bit_width(static_cast<std::uint64_t>(sums[n - 1] >> 64));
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
void build_alias_table(exec_policy exec, It weights, std::int64_t n,
                       uvector<std::uint32_t>& entries, input_status* status) {
  scalar<weight_summary> found{exec};
  const auto summaries = detail::map(inspect_weight<value_of<It>>{}, detail::make_source(weights),
                                     detail::make_source(indices{0}));
  detail::reduce_source_into(exec, summaries, n, weight_summary{}, cuda::std::plus<>{},
                             found.data());
  detail::run_once(exec, deliver_table_status{found.data(), status});

  uvector<__uint128_t> sums(static_cast<std::size_t>(n), exec);
  detail::running_sums(exec, n, fixed_weight<It>{weights, found.data()}, sums.data());

  const auto buckets = static_cast<std::int64_t>(entries.size() / 2);
  const std::uint64_t capacity = (std::uint64_t{1} << mass_bits) / buckets;
  uvector<imbalance> imbalances(entries.size() / 2, exec);
  detail::running_sums(exec, buckets, imbalance_of_bucket{sums.data(), n, capacity, status},
                       imbalances.data());
  detail::for_each_index(exec, buckets,
                         fill_bucket{imbalances.data(), buckets, capacity, status, entries.data()});
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
