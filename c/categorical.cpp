#include "walk.hpp"

#include <thrand/algorithms/categorical.hpp>

#include <thrust/iterator/tabulate_output_iterator.h>

namespace thrand::c {
namespace {

struct key_of_row {
  walk rows;
  key_list keys;
  bool is_shared;

  THRAND_DETAIL_INLINE key operator()(int64 row) const {
    const place where = rows.at(row);
    const key given = keys(where[in_keys]);
    return is_shared ? given.fold_in(where[in_sequence]) : given;
  }
};

struct write_pick {
  walk rows;
  cells out;

  THRAND_DETAIL_INLINE void operator()(int64 row, int64 pick) const {
    out.write_index(rows.at(row)[in_output], pick);
  }
};

// `from(offset)` is the source of the logits from there on.
template <class From>
struct logits_of_row {
  walk rows;
  From from;

  THRAND_DETAIL_INLINE auto operator()(int64 row) const { return from(rows.at(row)[in_inputs]); }
};

struct spaced_logits {
  cells logits;
  int64 stride;
  int64 first = 0;

  THRAND_DETAIL_INLINE auto operator()(int64 offset) const {
    return detail::map(spaced_logits{logits, stride, offset}, detail::position_source<int64>{});
  }

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE float apply(int64 column) const {
    return logits.read<float>(first + column * stride);
  }
};

template <class T>
auto adjacent_logits(const tensor& logits) {
  const auto all = detail::read_source(static_cast<const T*>(logits.data));
  return detail::dense_logits<std::remove_const_t<decltype(all)>>{all, 1};
}

void pick(const thrand_context* context, const thrand_keys& keys, const tensor& logits,
          double temperature, const thrand_array* out) {
  logits.require_type({THRAND_FLOAT32, THRAND_FLOAT16, THRAND_BFLOAT16});
  const tensor output = indices_of(out, logits.columns());
  const double scale = detail::scale_at(temperature);
  const checked_keys given{keys, output};
  layout places{output, given};
  places.strides[in_inputs] =
      logits.without_last_axis().spread_over(output, output.rank + 1 - logits.rank);
  output.require_apart_from(logits);
  if (output.size() != 0) detail::require_categories(logits.columns());
  if (!has_work(context, output)) return;

  call scope{context, output, {&given.words, &logits}};
  const walk rows{places};
  const auto picks = thrust::make_tabulate_output_iterator(write_pick{rows, output});
  const auto run = [&]<class From>(const From& from) {
    using reduction =
        detail::pick_rows<key_of_row, logits_of_row<From>, std::remove_const_t<decltype(picks)>>;
    detail::reduce_rows(
        scope.exec(),
        reduction{{rows, given.list, given.rank < output.rank}, {rows, from}, scale, picks},
        {rows.size(), logits.columns()});
  };
  if (logits.column_stride() != 1) return run(spaced_logits{logits, logits.column_stride()});
  if (logits.type == THRAND_FLOAT32) return run(adjacent_logits<float>(logits));
  if (logits.type == THRAND_FLOAT16) return run(adjacent_logits<half>(logits));
  run(adjacent_logits<bfloat16>(logits));
}

}  // namespace
}  // namespace thrand::c

thrand_status thrand_categorical(const thrand_context* context, thrand_keys keys,
                                 const thrand_array* logits, double temperature,
                                 const thrand_array* out) {
  namespace c = thrand::c;
  return c::guarded([&] { c::pick(context, keys, {logits, "the logits"}, temperature, out); });
}
