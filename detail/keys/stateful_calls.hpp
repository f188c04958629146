// On a parallel back end, thrust::generate hands its generator to many threads, as copies or
// shared. One with a state then repeats its values, or races. Thrust looks the algorithm up by its
// arguments, so these overloads stop any such call in which the generator, the policy or the output
// is thrand's.
#pragma once

#include <thrand/detail/base/attributes.hpp>

namespace thrand {
namespace detail {

THRAND_DETAIL_INLINE constexpr bool contains(const char* text, const char* word) {
  for (; *text != 0; ++text) {
    int same = 0;
    while (word[same] != 0 && text[same] == word[same]) ++same;
    if (word[same] == 0) return true;
  }
  return false;
}

// Each of Thrust's systems has a base for its policies, `execution_policy`, in a namespace of its
// own. That is known here by its name, since engines include nothing of Thrust.
template <template <class> class Base>
THRAND_DETAIL_INLINE constexpr bool is_serial_system() {
  return contains(__PRETTY_FUNCTION__, "::sequential::") ||
         contains(__PRETTY_FUNCTION__, "::cpp::");
}

template <class Base>
inline constexpr bool is_parallel_base = false;
template <template <class> class Base, class Derived>
inline constexpr bool is_parallel_base<Base<Derived>> = !is_serial_system<Base>();

template <class P>
concept parallel_policy = is_parallel_base<typename P::execution_policy>;

// The host sees only a stand-in for a __device__ lambda, so nvcc's pass for the device judges
// those.
template <class F>
inline constexpr bool is_stand_in =
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__) && !defined(__CUDA_ARCH__)
    __nv_is_extended_device_lambda_closure_type(F);
#else
    false;
#endif

template <class F>
concept changes_when_called = !is_stand_in<F> && !std::is_empty_v<F> && std::is_invocable_v<F&> &&
                              !std::is_invocable_v<const F&>;

// The second is a reference wrapper.
template <class F>
concept stateful = changes_when_called<F> || changes_when_called<typename F::type>;

template <class F>
THRAND_HOST_DEVICE void refuse_stateful() {
  static_assert(!stateful<F>,
                "thrand: in parallel, thrust::generate would repeat the values of a generator with "
                "a state. Copy from make_random_iterator(key, dist) instead; or, if the functor "
                "has no state, make its operator() const");
}

}  // namespace detail

template <detail::parallel_policy Policy, class It, detail::stateful F>
THRAND_HOST_DEVICE void generate(Policy& /*policy*/, It /*first*/, It /*last*/, F /*f*/) {
  detail::refuse_stateful<F>();
}

template <detail::parallel_policy Policy, class It, class Size, detail::stateful F>
THRAND_HOST_DEVICE It generate_n(Policy& /*policy*/, It first, Size /*n*/, F /*f*/) {
  detail::refuse_stateful<F>();
  return first;
}

}  // namespace thrand
