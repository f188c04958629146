// Permutations and weighted samples.
#include "walk.hpp"

#include <thrand/algorithms/alias_table.hpp>
#include <thrand/algorithms/weighted_sample.hpp>
#include <thrand/random/device_key.hpp>
#include <thrand/random/random_iterator.hpp>
#include <thrand/random/shuffle_iterator.hpp>

#include <thrust/iterator/tabulate_output_iterator.h>

namespace thrand::c {
namespace {

struct permute_each {
  key_list keys;
  cells out;
  int64 n;

  THRAND_DETAIL_INLINE void operator()(const place& where) const {
    const auto order = make_shuffle_iterator(keys(where[in_keys]), n);
    out.write_index(where[in_output], order[where[in_sequence]]);
  }
};

template <class T>
void permute_at_once(exec_policy& exec, const key& k, int64 n, const tensor& out) {
  detail::store(exec, detail::make_source(make_shuffle_iterator<T>(k, n)), out.size(),
                static_cast<T*>(out.data));
}

void permute(const thrand_context* context, const thrand_keys& keys, int64 n,
             const thrand_array* out) {
  detail::require(n >= 0, "thrand::permutation: n is negative");
  const tensor output = indices_of(out, n);
  const checked_keys given{keys, output};
  given.require_one_for_each(output, 1);
  detail::require(output.columns() <= n, "thrand::permutation: k is above n");
  if (!has_work(context, output)) return;

  call scope{context, output, {&given.words}};
  if (given.list.words != nullptr || !output.is_row_major()) {
    for_each_place(scope.exec(), {output, given}, permute_each{given.list, output, n});
  } else if (output.type == THRAND_INT32) {
    permute_at_once<std::int32_t>(scope.exec(), given.list.one, n, output);
  } else {
    permute_at_once<int64>(scope.exec(), given.list.one, n, output);
  }
}

// Equal weights draw alike, whatever their type.
struct read_weight {
  cells weights;
  int64 first, stride;

  THRAND_DETAIL_INLINE double operator()(int64 i) const {
    return weights.read<double>(first + i * stride);
  }
};

struct write_index {
  cells out;
  int64 first, stride;

  THRAND_DETAIL_INLINE void operator()(int64 i, int64 index) const {
    out.write_index(first + i * stride, index);
  }
};

struct hold_key {
  key_list keys;
  int64 at;
  key* held;

  THRAND_DETAIL_INLINE void operator()() const { *held = keys(at); }
};

// Calls work(status) on the GPU, so that nothing waits, and work() on the CPU, which throws.
template <class Work>
auto without_waiting([[maybe_unused]] const exec_policy& exec, const Work& work) {
#ifdef __CUDACC__
  scalar<input_status> status{exec};
  return work(status);
#else
  return work();
#endif
}

template <class Weights>
void draw_by_weight(exec_policy& exec, const device_key& k, const Weights& weights, int64 n,
                    bool replace, const write_index& write, int64 count) {
  const auto out = thrust::make_tabulate_output_iterator(write);
  if (replace) {
    const auto table = without_waiting(exec, [&](auto&... status) {
      return alias_table<>{exec, weights, weights + n, status...};
    });
    const auto drawn = make_random_iterator(k, table.distribution());
    detail::store(exec, detail::make_source(drawn), count, out);
  } else {
    without_waiting(exec, [&](auto&... status) {
      weighted_sample(exec, k, weights, weights + n, out, count, status...);
    });
  }
}

void sample_by_weight(const thrand_context* context, const thrand_keys& keys, const tensor& weights,
                      bool replace, const thrand_array* out) {
  const int64 n = weights.columns();
  const tensor output = indices_of(out, n);
  const checked_keys given{keys, output};
  given.require_one_for_each(output, 1);
  const tensor starts = output.without_last_axis();
  layout places{starts, given};
  places.strides[in_inputs] =
      weights.without_last_axis().spread_over(starts, output.rank - weights.rank);
  output.require_apart_from(weights);
  detail::require(output.columns() <= n || (replace && n != 0),
                  "thrand::weighted_sample: k is above the number of weights");
  if (!has_work(context, output)) return;

  call scope{context, output, {&given.words, &weights}};
  exec_policy& exec = scope.exec();
  uvector<key> held(1, exec);
  const device_key k{held.data()};
  const walk rows{places};
  for (int64 row = 0; row < rows.size(); ++row) {
    const place where = rows.at(row);
    detail::run_once(exec, hold_key{given.list, where[in_keys], held.data()});
    const auto draw = [&](const auto& first) {
      draw_by_weight(exec, k, first, n, replace, {output, where[in_output], output.column_stride()},
                     output.columns());
    };
    if (weights.type == THRAND_FLOAT32 && weights.column_stride() == 1) {
      draw(static_cast<const float*>(weights.data) + where[in_inputs]);
    } else {
      const read_weight read{weights, where[in_inputs], weights.column_stride()};
      draw(thrust::make_transform_iterator(detail::indices{0}, read));
    }
  }
}

}  // namespace
}  // namespace thrand::c

namespace c = thrand::c;

thrand_status thrand_permutation(const thrand_context* context, thrand_keys keys, int64_t n,
                                 const thrand_array* out) {
  return c::guarded([&] { c::permute(context, keys, n, out); });
}

thrand_status thrand_weighted_sample(const thrand_context* context, thrand_keys keys,
                                     const thrand_array* weights, int32_t replace,
                                     const thrand_array* out) {
  return c::guarded(
      [&] { c::sample_by_weight(context, keys, {weights, "the weights"}, replace != 0, out); });
}
