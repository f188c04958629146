// How a stage calls a user's functor on an element.
#pragma once

#include <thrand/detail/fusion/serial.hpp>
#include <thrand/detail/iterators/make_source.hpp>
#include <thrand/detail/views/as_view.hpp>
#include <thrand/detail/views/parts.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// For a __device__ lambda, nvcc gives the host a stand-in. It knows the result only from a trailing
// return type, and its call is not const.
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
template <class F>
inline constexpr bool is_device_lambda = __nv_is_extended_device_lambda_closure_type(F);
template <class F>
inline constexpr bool hides_result =
    is_device_lambda<F> && !__nv_is_extended_device_lambda_with_preserved_return_type(F);
#else
template <class F>
inline constexpr bool is_device_lambda = false;
template <class F>
inline constexpr bool hides_result = false;
#endif

template <class F>
using callee = std::conditional_t<is_device_lambda<F>, F&, const F&>;

template <class F, class T, std::size_t... I>
auto result_of_parts(std::index_sequence<I...> /*each*/)
    -> std::invoke_result<callee<F>, cuda::std::tuple_element_t<I, T>&...>;

template <class F, class T>
concept takes_whole = std::is_invocable_v<callee<F>, T&>;

// Has a `type` if F can be called at all.
template <class F, class T>
struct element_invoke : std::invoke_result<callee<F>, T&> {};

template <class F, has_parts T>
  requires(!takes_whole<F, T>)
struct element_invoke<F, T> : decltype(result_of_parts<F, T>(parts_of<T>{})) {};

// A value, also where the functor returns a reference or Thrust's stand-in for one.
template <class F, class T>
using element_result = std::remove_cvref_t<decltype(thrust::raw_reference_cast(
    std::declval<typename element_invoke<F, T>::type&>()))>;

// Says what is wrong with a functor for elements of type T.
template <class F, class T>
constexpr bool check_stage_functor() {
  if constexpr (hides_result<F>) {
    static_assert(never<F>, "thrand: give this __device__ lambda a trailing return type");
  } else if constexpr (!std::is_class_v<F>) {
    static_assert(never<F>, "thrand: a stage needs a lambda or function object, not a function");
  } else if constexpr (!takes_whole<F, T> && requires(T path) { path.discard(0); }) {
    static_assert(
        never<F>,
        "thrand: the functor must be const, and take a whole path: as a template, it takes "
        "draws, Sobol points and bridges alike");
  } else if constexpr (!requires { typename element_invoke<F, T>::type; }) {
    static_assert(never<F>,
                  "thrand: the functor of a stage must be const, and take an element or its parts");
  } else if constexpr (std::is_void_v<typename element_invoke<F, T>::type>) {
    static_assert(never<F>, "thrand: the functor of a stage must return a value");
  } else {
    return true;
  }
  return false;
}

THRAND_DETAIL_ANY_SPACE
template <class Mode, class F, class T, std::size_t... I>
THRAND_DETAIL_INLINE element_result<F, T> call_on_parts(const F& f, T& x,
                                                        std::index_sequence<I...> /*each*/) {
  return thrust::raw_reference_cast(Mode::call(const_cast<callee<F>>(f), cuda::std::get<I>(x)...));
}

// The functor has a copy of its own, since drawing from an element changes it.
THRAND_DETAIL_ANY_SPACE
template <class Mode, class F, class T>
THRAND_DETAIL_INLINE element_result<F, T> call_on_element(const F& f, T x) {
  if constexpr (takes_whole<F, T>) {
    return thrust::raw_reference_cast(Mode::call(const_cast<callee<F>>(f), x));
  } else {
    return detail::call_on_parts<Mode>(f, x, parts_of<T>{});
  }
}

// A stage's step as the functor of an iterator. After a filter, it skips the gaps.
template <class Step, class In, class Out, bool Filtered>
struct step_functor : wrapping_functor {
  Step step;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE Out apply(const In& x) const {
    if constexpr (Filtered) {
      return x ? Out{step.template apply<Mode>(*x)} : Out{};
    } else {
      return step.template apply<Mode>(x);
    }
  }

  THRAND_DETAIL_INLINE Out operator()(const In& x) const { return apply<serial_mode_base>(x); }
};

// The view of a step's results, one for each position.
template <class Out, class View, class Step>
auto with_step(const View& input, const Step& step) {
  const auto& all = detail::candidates_of(input);
  using base = decltype(all.begin());
  using functor = step_functor<Step, value_of<base>, Out, is_filtered<View>>;
  return detail::view_like(
      all, thrust::transform_iterator<functor, base, Out, Out>{all.begin(), functor{{}, step}},
      all.size());
}

}  // namespace thrand::detail
