// On a parallel back end, thrust::generate hands its generator to many threads, as copies or
// shared. One with a state then repeats its values, or races. Thrust looks the algorithm up by its
// arguments, so these overloads stop any such call in which the generator, the policy or the output
// is thrand's.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <thrust/system/omp/detail/execution_policy.h>
#include <thrust/system/tbb/detail/execution_policy.h>

#include <concepts>
#include <type_traits>

namespace thrand {
namespace detail {

// All of Thrust's CPU policies derive from its sequential one.
template <class P>
concept parallel_policy =
    std::derived_from<P, thrust::omp::execution_policy<P>> ||
    std::derived_from<P, thrust::tbb::execution_policy<P>> ||
    (std::derived_from<P, thrust::execution_policy<P>> &&
     !std::derived_from<P, thrust::system::detail::sequential::execution_policy<P>>);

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
