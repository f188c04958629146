#pragma once

#include <thrand/algorithms/moments.hpp>
#include <thrand/algorithms/sum.hpp>
#include <thrand/views/brownian_bridge.hpp>
#include <thrand/views/rows.hpp>
#include <thrand/views/sobol.hpp>
#include <thrand/views/transform.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// All the points of one scramble, and then those of the next.
template <class Key, class Dist>
struct draws_of_scrambles : drawing_functor {
  Key key;
  Dist dist;
  divisor points;
  std::int64_t dimensions;

  template <class Visit>
  friend void for_each_part(const draws_of_scrambles& self, const Visit& visit) {
    visit(self.key);
    visit(self.dist);
  }

  THRAND_DETAIL_INLINE sobol_draws<Dist> operator()(std::int64_t i) const {
    const auto [scramble, point] = points.divide(static_cast<std::uint64_t>(i));
    const auto own = read_key(key).fold_in(scramble);
    const draws_of_point<basic_key<typename Key::engine_type>, Dist> draw{
        {}, linear_scrambler{own}, dist, dimensions};
    return draw(static_cast<std::int64_t>(point));
  }
};

// The steps that may follow those. Any other would see where one scramble ends.
template <class Stage>
inline constexpr bool is_one_to_one = std::is_same_v<Stage, bridge_stage>;
template <class F>
inline constexpr bool is_one_to_one<transform_stage<F>> = true;
template <class Apply>
inline constexpr bool is_one_to_one<pipes::stage<Apply>> = is_one_to_one<Apply>;
template <class First, class Second>
inline constexpr bool is_one_to_one<pipes::in_turn<First, Second>> =
    is_one_to_one<First> && is_one_to_one<Second>;

// f of each point, for a functor or such steps.
template <class View, class F>
auto values_at(const View& points, const F& f) {
  if constexpr (is_one_to_one<F>) {
    return f(points);
  } else if constexpr (pipes::is_stage<F>) {
    static_assert(never<F>,
                  "thrand: the steps of an estimate must be brownian_bridge or transform");
    return views::iota(0);
  } else if constexpr (check_stage_functor<F, typename View::value_type>()) {
    return points | views::transform(f);
  } else {
    return views::iota(0);
  }
}

struct as_double {
  template <number T>
  THRAND_DETAIL_INLINE double operator()(T x) const {
    return static_cast<double>(static_cast<widened<T>>(x));
  }
};

struct divide_by {
  double count;

  THRAND_DETAIL_INLINE double operator()(double total) const { return div(total, count); }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct sobol_estimate_function {
  template <class Policy, detail::any_key Key, distribution Dist, class F>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec, const Key& k,
                                const Dist& dist, std::int64_t points, std::int64_t dimensions, F f,
                                std::int64_t scrambles = 16) const {
    if constexpr (detail::check_invertible<Dist>()) {
      detail::require(points >= 1 && points <= std::int64_t{1} << 32,
                      "thrand::sobol_estimate: the number of points must be from 1 to 2^32");
      detail::require(scrambles >= 2 && scrambles <= 1 << 24,
                      "thrand::sobol_estimate: the number of scrambles must be from 2 to 2^24");
      detail::accepts_dimensions(dimensions);
      detail::accepts_inverse(dist);
      const detail::draws_of_scrambles<Key, Dist> draw{
          {}, k, dist, {static_cast<std::uint64_t>(points)}, dimensions};
      const view all{detail::by_index<Key, Dist>(draw), points * scrambles};
      return of_rows(exec, detail::values_at(all, f), points);
    } else {
      return moments(exec, views::iota(0));
    }
  }

 private:
  template <class Policy, class View>
  static auto of_rows(const thrust::execution_policy<Policy>& exec, const View& values,
                      std::int64_t points) {
    if constexpr (detail::is_made_of_numbers<typename View::value_type>()) {
      using detail::part_by_part;
      const auto totals = sum(
          exec, values | views::transform(part_by_part<detail::as_double>{}) | views::rows(points));
      const part_by_part<detail::divide_by> mean{{static_cast<double>(points)}};
      return moments(exec, detail::view_under<Policy>(totals) | views::transform(mean));
    } else {
      static_assert(detail::never<View>,
                    "thrand: the functor of an estimate must return numbers, or a cuda::std::tuple "
                    "or array of them");
      return moments(exec, views::iota(0));
    }
  }
};

/// sobol_estimate(exec, key, dist, points, dimensions, f, scrambles = 16) takes the mean of f over
/// `views::sobol(key.fold_in(r), dist, points, dimensions)`, for each r below `scrambles`. It is a
/// scalar with the `summary<double>` of those means, or with one for each part of tuples. So
/// `mean()` is the estimate, and `standard_error()` its standard error. In place of f it takes the
/// steps `views::brownian_bridge(n) | views::transform(f)` too.
inline constexpr sobol_estimate_function sobol_estimate;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
