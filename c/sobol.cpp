#include "walk.hpp"

#include <thrand/random/sobol_iterator.hpp>

namespace thrand::c {
namespace {

// Returns f(what C++ takes for that scramble).
THRAND_DETAIL_ANY_SPACE
template <class F>
THRAND_DETAIL_INLINE auto with_scramble(int scramble, const key& k, const F& f) {
  if (scramble == THRAND_UNSCRAMBLED) return f(detail::unscrambled{});
  return scramble == THRAND_LINEAR ? f(linear_scramble{k}) : f(k);
}

template <class T>
struct coordinate_at {
  key_list keys;
  int scramble;
  T* out;

  THRAND_DETAIL_INLINE void operator()(const place& where) const {
    out[where[in_output]] = with_scramble(scramble, keys(where[in_keys]), [&](const auto& how) {
      return sobol<T>(how, where[in_inputs], where[in_inputs + 1]);
    });
  }
};

template <class T>
void fill_points(exec_policy& exec, const checked_keys& keys, int scramble, int64 first,
                 const tensor& output) {
  T* const out = static_cast<T*>(output.data);
  if (keys.list.words == nullptr && output.is_row_major()) {
    return with_scramble(scramble, keys.list.one, [&](const auto& how) {
      const auto points = make_sobol_iterator<T>(how, output.columns()) + first * output.columns();
      detail::store(exec, detail::make_source(points), output.size(), out);
    });
  }
  layout places{output, keys};
  places.start.at[in_inputs] = first;
  places.strides[in_inputs][output.rank - 2] = 1;
  places.strides[in_inputs + 1][output.rank - 1] = 1;
  for_each_place(exec, places, coordinate_at<T>{keys.list, scramble, out});
}

}  // namespace
}  // namespace thrand::c

thrand_status thrand_sobol(const thrand_context* context, thrand_keys keys, int32_t scramble,
                           int64_t first, const thrand_array* out) {
  using namespace thrand::c;
  using thrand::detail::require;
  return guarded([&] {
    require(scramble >= THRAND_UNSCRAMBLED && scramble <= THRAND_NESTED,
            "thrand::sobol: there is no such scramble");
    const tensor output = output_of(out);
    output.require_type({THRAND_FLOAT32, THRAND_FLOAT64});
    const checked_keys given{keys, output};
    given.require_one_for_each(output, 2);
    thrand::detail::accepts_dimensions(output.columns());
    require(first >= 0 && first <= thrand::sobol_points - output.shape[output.rank - 2],
            THRAND_DETAIL_NO_POINT);
    if (!has_work(context, output)) return;
    call scope{context, output, {&given.words}};
    (output.type == THRAND_FLOAT32 ? fill_points<float> : fill_points<double>)(scope.exec(), given,
                                                                               scramble, first,
                                                                               output);
  });
}
