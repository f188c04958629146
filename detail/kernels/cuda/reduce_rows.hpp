// The fixed tree over each row, on the GPU. Where rows are cut, further launches join their parts.
#pragma once

#include <thrand/detail/kernels/cuda/modes.hpp>
#include <thrand/detail/kernels/cuda/row_tuning.hpp>
#include <thrand/detail/kernels/cuda/rows.hpp>
#include <thrand/detail/kernels/cuda/words.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <new>
#include <utility>

namespace thrand::detail {

template <row_reduction Reduction>
struct reduce_rows_job {
  using value_type = typename Reduction::value_type;
  using source_type = decltype(std::declval<const Reduction&>().source(0));
  static constexpr bool is_order_free =
      order_free<decltype(std::declval<const Reduction&>().op(0))>;
  using tuning = row_reduce_tuning<source_type, value_type, is_order_free>;
  static constexpr int items = tuning::items_per_load;
  using fast = kernel_mode<items, true, tuning::table_copies, kernel_of<reduce_rows_job>>;
  using slow = kernel_mode<items, false>;
  static constexpr bool may_fault = true;

  Reduction reduction;
  value_type* trees;  // of the parts, or null if each row is one
  std::int64_t each;

  __device__ __forceinline__ void operator()(row_team team, const row_part& part) const {
    const source_type source = reduction.source(part.row);
    auto op = reduction.op(part.row);
    const auto size = static_cast<int>(part.size);
    const int round = team.size * items;
    const bool is_aligned = source.template is_aligned<fast>(part.first, size);
    int column = team.member * items;
    cursor auto values = source.template cursor<fast>(part.first, column);

    // Calls use(cursor, count) with this thread's next load, if there is one.
    const auto next_load = [&](const auto& use) {
      if (is_aligned && column + items <= size) [[likely]] {
        values.load(items);
        use(values, items);
      } else if (column < size) {
        const int count = min_of(size - column, items);
        cursor auto rest = source.template cursor<slow>(part.first, column);
        rest.load(count);
        use(rest, count);
      }
      values.advance(round);
      column += round;
    };

    value_type x{};
    if constexpr (is_order_free) {
      THRAND_DETAIL_NO_UNROLL
      for (std::uint32_t steps = 1; __any_sync(~0U, column < size) != 0; ++steps) {
        next_load([&](auto& load, int count) {
          bool all_lose = count == items;
          THRAND_DETAIL_UNROLL
          for (int i = 0; i < items; ++i) all_lose &= i < count && op.surely_keeps(x, load[i]);
          if (all_lose) return;
          THRAND_DETAIL_UNROLL
          for (int i = 0; i < items; ++i) {
            if (i < count) x = op.template apply<slow>(x, load[i]);
          }
        });
        // Few items beat the whole team's choice so far, and those that lose cost the least.
        const bool is_power_of_4 = (steps & (steps - 1)) == 0 && (steps & 0x55555555) != 0;
        if (is_power_of_4 || __all_sync(~0U, column >= size) != 0) x = team_choice(team, x, op);
      }
    } else {
      tree_builder<slow, value_type, tuning::height> tree;
      std::uint32_t steps = 0;
      THRAND_DETAIL_NO_UNROLL
      while (__any_sync(~0U, column < size) != 0) {
        const int left = size - column;
        next_load(
            [&](auto& load, int count) { x = unrolled_tree<slow, value_type>(load, count, op); });
        x = team_tree(team, x, left, op);
        if (team.member == 0 && left > 0) tree.push(steps++, x, op);
      }
      if (steps != 0) x = tree.root(steps, op);
    }

    if (team.member != 0 || size == 0) return;
    if (trees == nullptr) return reduction.finish(part.row, x);
    new (trees + part.row * each + part.number) value_type(x);
  }

 private:
  // The choice among the members' values, in each of them.
  template <class Op>
  __device__ __forceinline__ static value_type team_choice(row_team team, value_type x, Op& op) {
    THRAND_DETAIL_NO_UNROLL
    for (int distance = 1; distance < team.size; distance *= 2) {
      const auto other = [=](std::uint32_t word) { return __shfl_xor_sync(~0U, word, distance); };
      x = combine<slow>(op, x, shuffled(x, other));
    }
    return x;
  }

  // The tree over the members' loads, in the first. `left` counts the items from a member's on.
  template <class Op>
  __device__ __forceinline__ static value_type team_tree(row_team team, value_type x, int left,
                                                         Op& op) {
    THRAND_DETAIL_NO_UNROLL
    for (int distance = 1; distance < team.size; distance *= 2) {
      const value_type right =
          shuffled(x, [=](std::uint32_t word) { return __shfl_down_sync(~0U, word, distance); });
      if ((team.member & (2 * distance - 1)) == 0 && distance * items < left)
        x = combine<slow>(op, x, right);
    }
    return x;
  }
};

template <gpu_policy Policy, class Reduction>
// NOLINTNEXTLINE(misc-no-recursion): each round has far fewer columns
void reduce_rows_on(Policy& policy, const Reduction& reduction, row_extent extent) {
  using job = reduce_rows_job<Reduction>;
  const row_plan plan = job::tuning::plan(extent);
  const std::int64_t each = plan.parts.in_each_row();
  if (each == 1) {
    launch_rows(policy, job{reduction, nullptr, 1}, plan.parts, plan.team);
    return wait_if_blocking(policy);
  }
  const scratch<typename job::value_type, Policy> trees{policy, plan.parts.count()};
  launch_rows(policy, job{reduction, trees.data(), each}, plan.parts, plan.team);
  detail::reduce_rows_on(policy, detail::joining(reduction, trees.data(), each),
                         {extent.rows, each});
}

}  // namespace thrand::detail
