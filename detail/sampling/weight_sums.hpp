// The running sums of weights, in integers, so that their order changes no bit.
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/memory/scalar.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/bit>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

struct weight_summary {
  first_fault fault;
  int top_exponent = no_exponent;  // of the weights that can be drawn

  THRAND_DETAIL_INLINE friend weight_summary operator+(const weight_summary& a,
                                                       const weight_summary& b) {
    return {a.fault + b.fault, max_of(a.top_exponent, b.top_exponent)};
  }
};

// A draw needs one weight that is not zero.
struct deliver_weight_status {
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

THRAND_DETAIL_INLINE int bits_past_64(__uint128_t x) {
  return static_cast<int>(cuda::std::bit_width(static_cast<std::uint64_t>(x >> 64)));
}

// Of 1 to 2^31 weights. They mean nothing unless the status is ok.
template <class It>
uvector<__uint128_t> sums_of_weights(exec_policy exec, It weights, std::int64_t n,
                                     input_status* status) {
  scalar<weight_summary> found{exec};
  const auto summaries = detail::map(inspect_weight<value_of<It>>{}, detail::make_source(weights),
                                     detail::make_source(indices{0}));
  detail::reduce_source_into(exec, summaries, n, weight_summary{}, cuda::std::plus<>{},
                             found.data());
  detail::run_once(exec, deliver_weight_status{found.data(), status});

  uvector<__uint128_t> sums(static_cast<std::size_t>(n), exec);
  detail::running_sums(exec, n, fixed_weight<It>{weights, found.data()}, sums.data());
  return sums;
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
