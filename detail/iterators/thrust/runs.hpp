// The fold over runs of equal keys, for the CPU's forms of the by-key algorithms.
#pragma once

#include <thrand/detail/iterators/thrust/common.hpp>

namespace thrand::detail {

template <class Key, class Value>
struct run_item {
  bool is_head;
  Key key;
  Value value;
};

// From a key with its mark, and a value. `Key` is `nothing` where the keys are not wanted.
template <class Key, class Value>
struct make_run_item {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Marked>
  THRAND_DETAIL_INLINE run_item<Key, Value> apply(const Marked& head, const Value& value) {
    if constexpr (std::is_same_v<Key, nothing>) {
      return {head.count, {}, value};
    } else {
      return {head.count, head.value, value};
    }
  }
};

// A state has the number of runs that have begun, and the total of the last. Each run starts from
// `init`, unless that is `nothing`. Each item goes to
// write(position, state before, state after, item, init).
template <class Item, class T, class Init, class Op, class Write>
struct run_job {
  using item = Item;
  using state = maybe<T, std::int64_t>;

  Init init;
  Op op;
  Write write;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE state take(std::int64_t position, state before, Cursor& values, int count) {
    const int limit = Mode::loop_limit(count);
    THRAND_DETAIL_UNROLL_A_LITTLE
    for (int i = 0; i < limit; ++i) {
      if (i >= count) break;
      auto&& x = values[i];
      state after = before;
      if (x.is_head) [[unlikely]] {
        after = {start<Mode>(x), before.count + 1};
      } else {
        after.value = static_cast<T>(Mode::call(op, before.value, x.value));
      }
      write(position + i, before, after, x, init);
      before = after;
    }
    return before;
  }

  // Only the last run adds to it.
  state total(const item* items, std::int64_t count) {
    std::int64_t heads = 0;
    for (std::int64_t i = 0; i < count; ++i) heads += items[i].is_head;
    std::int64_t i = heads == 0 ? 0 : count - 1;
    while (heads != 0 && !items[i].is_head) --i;
    T sum = heads == 0 ? static_cast<T>(items[i].value) : start<batch_mode>(items[i]);
    while (++i < count) sum = static_cast<T>(op(sum, items[i].value));
    return {sum, heads};
  }

  // On the CPU, programs count on the order even of an operator that is not associative.
  state join(const state& left, const state& right)
    requires plus_of<Op, T>
  {
    if (right.count != 0) return {right.value, left.count + right.count};
    return {static_cast<T>(op(left.value, right.value)), left.count};
  }

 private:
  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE T start(const item& head) {
    if constexpr (std::is_same_v<Init, nothing>) {
      return static_cast<T>(head.value);
    } else {
      return static_cast<T>(Mode::call(op, init, head.value));
    }
  }
};

template <scan_kind Kind, class Out>
struct write_running_total {
  Out out;

  THRAND_DETAIL_ANY_SPACE
  template <class State, class Item, class Init>
  THRAND_DETAIL_INLINE void operator()(std::int64_t position, [[maybe_unused]] const State& before,
                                       [[maybe_unused]] const State& after,
                                       [[maybe_unused]] const Item& x,
                                       [[maybe_unused]] const Init& init) {
    if constexpr (Kind == scan_kind::inclusive) {
      detail::write_at(out, position, after.value);
    } else {
      detail::write_at(out, position, x.is_head ? init : before.value);
    }
  }
};

// Scans each run of the values from left to right, given a source of `maybe` that marks the heads.
THRAND_DETAIL_ANY_SPACE
template <scan_kind Kind, class T, class Policy, class Heads, class It, class Out, class Init,
          class Op>
THRAND_DETAIL_INLINE Out scan_runs(Policy& policy, const Heads& heads, const It& values,
                                   std::int64_t n, const Out& out, const Init& init, const Op& op,
                                   bool in_one_pass) {
  using write = write_running_total<Kind, thrust::try_unwrap_contiguous_iterator_t<Out>>;
  using job = run_job<run_item<nothing, value_of<It>>, T, Init, Op, write>;
  const auto items =
      detail::map(make_run_item<nothing, value_of<It>>{}, heads, detail::make_source(values));
  detail::fold_source(policy, items, n,
                      job{init, op, {thrust::try_unwrap_contiguous_iterator(out)}}, in_one_pass);
  return detail::advanced(out, n);
}

// What a run's total can be kept in.
template <class T, class It>
concept run_total = std::semiregular<T> && std::is_convertible_v<value_of<It>, T>;

}  // namespace thrand::detail
