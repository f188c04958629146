// The operations that every algorithm is made of, sent to the back end that a policy names.
#pragma once

#include <thrand/detail/kernels/host/consume.hpp>
#include <thrand/detail/kernels/host/find.hpp>
#include <thrand/detail/kernels/host/fold.hpp>
#include <thrand/detail/kernels/host/histogram.hpp>
#include <thrand/detail/kernels/host/reduce.hpp>
#include <thrand/detail/kernels/host/rows.hpp>
#include <thrand/detail/kernels/host/run_once.hpp>
#include <thrand/detail/kernels/host/scan.hpp>

#ifdef __CUDACC__
#include <thrand/detail/kernels/cuda/consume.hpp>
#include <thrand/detail/kernels/cuda/find.hpp>
#include <thrand/detail/kernels/cuda/histogram.hpp>
#include <thrand/detail/kernels/cuda/reduce.hpp>
#include <thrand/detail/kernels/cuda/reduce_rows.hpp>
#include <thrand/detail/kernels/cuda/run_once.hpp>
#include <thrand/detail/kernels/cuda/scan.hpp>
#include <thrand/detail/kernels/cuda/store_rows.hpp>
#endif

#include <cstddef>
#include <cstdint>
#include <new>

namespace thrand::detail {

THRAND_DETAIL_ANY_SPACE
template <known_policy Policy, source Source, sink Sink>
THRAND_HOST_DEVICE void consume(Policy& policy, const Source& source, std::int64_t n,
                                const Sink& sink) {
  if (n <= 0) return;
  THRAND_DETAIL_ON_HOST {
    // A source may bring a better order to read it in, and return whether that suited the range.
    if constexpr (requires { consume_by_columns(policy, source, n, sink); }) {
      if (consume_by_columns(policy, source, n, sink)) return;
    }
    consume_on(policy, source, n, sink);
  }
#ifdef __CUDA_ARCH__
  consume_serially<thread_mode<Source::packet_size>>(source, 0, n, sink);
#endif
}

// op(init, the tree over the source)
THRAND_DETAIL_ANY_SPACE
template <known_policy Policy, source Source, tree_value T, class Op>
THRAND_HOST_DEVICE T reduce_source(Policy& policy, const Source& source, std::int64_t n,
                                   const T& init, Op op) {
  if (n <= 0) return init;
  THRAND_DETAIL_ON_HOST { return reduce_on(policy, source, n, init, op); }
#ifdef __CUDA_ARCH__
  using mode = thread_mode<Source::packet_size>;
  return with_init<mode>(op, init, reduce_serially<mode, T>(source, 0, n, op));
#endif
}

// Calls work() on the device, in stream order.
template <class Policy, class Work>
void run_once(Policy& policy, const Work& work) {
  // A constraint would fail in files that only include thrand.
  static_assert(known_policy<Policy>, "thrand: a file that gives work to the GPU needs nvcc");
  run_once_on(policy, work);
}

template <class T>
struct store_value {
  T value;
  T* to;

  THRAND_HOST_DEVICE void operator()() const { new (to) T(value); }
};

template <class T, class Finish>
struct finish_with {
  T value;
  Finish finish;
  THRAND_HOST_DEVICE void operator()() const { finish(value); }
};

// Calls finish(result of reduce_source) on the device, and waits only if the policy blocks.
THRAND_DETAIL_ANY_SPACE
template <known_policy Policy, source Source, class T, class Op, class Finish>
THRAND_HOST_DEVICE void reduce_source_then(Policy& policy, const Source& source, std::int64_t n,
                                           const T& init, const Op& op, const Finish& finish) {
  THRAND_DETAIL_ON_HOST {
    if (n > 0) return reduce_then_on(policy, source, n, init, op, finish);
    detail::run_once(policy, finish_with<T, Finish>{init, finish});
  }
#ifdef __CUDA_ARCH__
  finish(detail::reduce_source(policy, source, n, init, op));
#endif
}

// No row is empty.
template <known_policy Policy, row_reduction Reduction>
void reduce_rows(Policy& policy, const Reduction& reduction, row_extent extent) {
  if (extent.rows != 0) reduce_rows_on(policy, reduction, extent);
}

// The same for each row of a source. `finish` stores the first row's result at its `to`.
template <known_policy Policy, source Source, class T, class Op, class Finish>
void reduce_source_then(Policy& policy, const Source& source, row_extent extent, const T& init,
                        const Op& op, const Finish& finish) {
  detail::reduce_rows(
      policy, rows_of_source<Source, T, Op, Finish>{source, extent.columns, init, op, finish},
      extent);
}

// The extent is a number of elements, or a `row_extent`.
template <known_policy Policy, source Source, class Extent, class T, class Op>
void reduce_source_into(Policy& policy, const Source& source, Extent n, const T& init, const Op& op,
                        T* out) {
  detail::reduce_source_then(policy, source, n, init, op, store_at<T>{out});
}

// Writes the rows of a random tensor. `sources(k)` is the source of its key number k.
template <known_policy Policy, class Sources, std::size_t Room, sink Sink>
void store_rows(Policy& policy, const Sources& sources, const tensor_rows<Room>& rows,
                const Sink& sink) {
  store_rows_on(policy, sources, rows, sink);
}

// The source has a `maybe` for each position.
THRAND_DETAIL_ANY_SPACE
template <known_policy Policy, source Source, class Job>
THRAND_HOST_DEVICE void scan_source(Policy& policy, const Source& source, std::int64_t n,
                                    const Job& job) {
  THRAND_DETAIL_ON_HOST {
    if (n > 0) return scan_on(policy, source, n, job);
    if (job.total != nullptr) detail::run_once(policy, store_value<std::int64_t>{0, job.total});
  }
#ifdef __CUDA_ARCH__
  job.close(scan_serially<thread_mode<Source::packet_size>>(
      detail::map(as_scan_item<Job>{}, source), n, job, job.init));
#endif
}

// Writes the values that a source of `maybe<T>` has, without gaps, and returns their number.
THRAND_DETAIL_ANY_SPACE
template <tree_value T, known_policy Policy, source Source, class Out>
THRAND_HOST_DEVICE std::int64_t select_source(Policy& policy, const Source& source, std::int64_t n,
                                              const Out& out) {
  if (n <= 0) return 0;
  const scan_job<scan_kind::copy, true, T, nothing, Out> job{{}, {}, out, n, n, nullptr};
  THRAND_DETAIL_ON_HOST { return results_on(policy, source, n, job); }
#ifdef __CUDA_ARCH__
  return scan_serially<thread_mode<Source::packet_size>>(source, n, job, job.init);
#endif
}

// The first position at which a source of bools is true, or n.
THRAND_DETAIL_ANY_SPACE
template <known_policy Policy, source Source>
THRAND_HOST_DEVICE std::int64_t find_source(Policy& policy, const Source& source, std::int64_t n) {
  if (n <= 0) return n;
  THRAND_DETAIL_ON_HOST { return find_on(policy, source, n); }
#ifdef __CUDA_ARCH__
  return find_serially<thread_mode<Source::packet_size>>(source, 0, n);
#endif
}

// Returns the last state. With `in_one_pass`, each item is read before the job takes any later one.
// The GPU has no such operation, since CUB's kernels do that work.
THRAND_DETAIL_ANY_SPACE
template <cpu_policy Policy, source Source, class Job>
THRAND_HOST_DEVICE typename Job::state fold_source([[maybe_unused]] Policy& policy,
                                                   const Source& source, std::int64_t n,
                                                   const Job& job,
                                                   [[maybe_unused]] bool in_one_pass = false) {
#ifdef __CUDA_ARCH__
  return fold_serially<thread_mode<Source::packet_size>>(source, n, job);
#else
  return fold_on(policy, source, n, job, in_one_pass);
#endif
}

// Adds to counts[b] the number of positions at which the source has bin b of the rule.
template <known_policy Policy, source Source, class Rule>
void count_bins(Policy& policy, const Source& source, std::int64_t n, std::int64_t* counts,
                const Rule& rule) {
  if (n == 0) return;
  count_bins_on(policy, source, n, counts, rule);
}

}  // namespace thrand::detail
