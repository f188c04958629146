// The fixed tree on the CPU. Each chunk is a subtree.
#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/fusion/source.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <new>

namespace thrand::detail {

template <class T, class Policy, class Source, class Op>
T tree_on_cpu([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n, const Op& op) {
  if constexpr (threaded_policy<Policy>) {
    const chunks cut{n};
    const scratch<T, Policy> subtrees{policy, cut.count()};
    cut.for_each(policy, [&](std::int64_t j, std::int64_t first, std::int64_t last) {
      new (subtrees.data() + j) T(reduce_serially<batch_mode, T>(source, first, last, op));
    });
    return reduce_serially<batch_mode, T>(data_source<T*>{subtrees.data()}, 0, cut.count(), op);
  } else {
    return reduce_serially<batch_mode, T>(source, 0, n, op);
  }
}

template <cpu_policy Policy, class Source, class T, class Op>
T reduce_on(Policy& policy, const Source& source, std::int64_t n, T init, Op op) {
  forget_origin(&init);
  return with_init<batch_mode>(op, init, tree_on_cpu<T>(policy, source, n, op));
}

template <cpu_policy Policy, class Source, class T, class Op, class Finish>
void reduce_then_on(Policy& policy, const Source& source, std::int64_t n, const T& init,
                    const Op& op, const Finish& finish) {
  finish(reduce_on(policy, source, n, init, op));
}

}  // namespace thrand::detail
