// Thrust's by-key scans and reduction.
#pragma once

#include <thrand/detail/fusion/run_scan_job.hpp>
#include <thrand/detail/iterators/thrust/runs.hpp>

#include <thrust/detail/seq.h>

namespace thrand::detail {

template <class Keys, class Values, class... Out>
concept keyed_inputs =
    packet_inputs<Keys, Values> && (random_access<Out> && ...) && neighbor_value<value_of<Keys>>;

// On the GPU, stored keys are left to CUB. The output may overwrite them.
template <class Policy, class Keys, class T>
concept scans_keys =
    cpu_policy<Policy> || (gpu_policy<Policy> && !source_for<Keys>::reads_memory && tree_value<T>);

template <class T, class Element, class Init, class Op>
struct mark_value {
  Init init;
  Op op;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Marked>
  THRAND_DETAIL_INLINE maybe<T> apply(const Marked& head, const Element& x) {
    T value = static_cast<T>(x);
    if constexpr (!std::is_same_v<Init, nothing>) {
      if (head.count) value = combine<Mode>(op, init, value);
    }
    return {value, head.count};
  }
};

// It is exclusive unless `init` is `nothing`.
THRAND_DETAIL_ANY_SPACE
template <class T, class Policy, class Keys, class It, class Out, class Init, class Equal, class Op>
THRAND_DETAIL_INLINE Out scan_keyed(Policy& policy, const Keys& keys, std::int64_t n,
                                    const It& values, const Out& out, const Init& init,
                                    const Equal& equal, const Op& op) {
  constexpr auto kind = std::is_same_v<Init, nothing> ? scan_kind::inclusive : scan_kind::exclusive;
  if (n <= 0) return out;
  const trace_range range{"scan_by_key"};
  const in_step scope{policy, n, out, keys, values};
  const auto heads = detail::with_neighbors(mark_heads<Equal>{equal}, keys);
  if constexpr (gpu_policy<Policy>) {
    THRAND_DETAIL_ON_HOST {
      using job = run_scan_job<T, Init, Op, thrust::try_unwrap_contiguous_iterator_t<Out>>;
      const auto items = detail::map(mark_value<T, value_of<It>, Init, Op>{init, op}, heads,
                                     detail::make_source(values));
      scan_on(policy, items, n,
              job{init, {{}, op}, thrust::try_unwrap_contiguous_iterator(out), n});
      return detail::advanced(out, n);
    }
#ifdef __CUDA_ARCH__
    thrust::detail::seq_t alone;
    return detail::scan_runs<kind, T>(alone, heads, values, n, out, init, op, true);
#endif
  } else {
    return detail::scan_runs<kind, T>(policy, heads, values, n, out, init, op,
                                      detail::needs_one_pass(keys, n, out));
  }
}

// A run's key is written at its head, and its total at the next head.
template <class KeysOut, class Out>
struct write_run {
  KeysOut keys_out;
  Out out;

  THRAND_DETAIL_ANY_SPACE
  template <class State, class Item>
  THRAND_DETAIL_INLINE void operator()(std::int64_t /*position*/, const State& before,
                                       const State& /*after*/, const Item& x, nothing /*init*/) {
    if (!x.is_head) return;
    detail::write_at(keys_out, before.count, x.key);
    if (before.count != 0) detail::write_at(out, before.count - 1, before.value);
  }
};

}  // namespace thrand::detail

namespace thrand::detail::overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class Keys, class It, class Out, class Equal = cuda::std::equal_to<>,
          class Op = cuda::std::plus<>>
  requires keyed_inputs<Keys, It, Out> && run_total<value_of<It>, It> &&
           scans_keys<P, Keys, value_of<It>>
THRAND_HOST_DEVICE Out inclusive_scan_by_key(P& policy, Keys keys, Keys keys_last, It values,
                                             Out out, Equal equal = Equal{}, Op op = Op{}) {
  return detail::scan_keyed<value_of<It>>(policy, keys, keys_last - keys, values, out, nothing{},
                                          equal, op);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class Keys, class It, class Out, class T = value_of<It>,
          class Equal = cuda::std::equal_to<>, class Op = cuda::std::plus<>>
  requires keyed_inputs<Keys, It, Out> && run_total<T, It> && scans_keys<P, Keys, T>
THRAND_HOST_DEVICE Out exclusive_scan_by_key(P& policy, Keys keys, Keys keys_last, It values,
                                             Out out, T init = T{}, Equal equal = Equal{},
                                             Op op = Op{}) {
  static_assert(!drops_fractions<value_of<It>, T> || !plus_of<Op, T>,
                THRAND_DETAIL_DROPS_FRACTIONS);
  return detail::scan_keyed<T>(policy, keys, keys_last - keys, values, out, init, equal, op);
}

// Thrust's shorter forms call this one.
THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, class Keys, class It, class KeysOut, class Out, class Equal, class Op>
  requires keyed_inputs<Keys, It, KeysOut, Out> && run_total<value_of<It>, It>
THRAND_HOST_DEVICE cuda::std::pair<KeysOut, Out> reduce_by_key(P& policy, Keys keys, Keys keys_last,
                                                               It values, KeysOut keys_out, Out out,
                                                               Equal equal, Op op) {
  using key = value_of<Keys>;
  using value = value_of<It>;
  using job = run_job<run_item<key, value>, value, nothing, Op, write_run<KeysOut, Out>>;
  const std::int64_t n = keys_last - keys;
  const auto items = detail::map(make_run_item<key, value>{}, detail::groups_of<P>(equal, keys),
                                 detail::make_source(values));
  const auto last = detail::fold_source(policy, items, n, job{{}, op, {keys_out, out}},
                                        detail::needs_one_pass(keys, n, keys_out, out));
  if (last.count != 0) detail::write_at(out, last.count - 1, last.value);
  return {detail::advanced(keys_out, last.count), detail::advanced(out, last.count)};
}

}  // namespace thrand::detail::overloads
