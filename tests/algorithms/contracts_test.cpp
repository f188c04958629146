// The models of the four contracts that their own headers cannot name, and types that break one.
#include "support/support.hpp"

#include <thrand/random/sobol_iterator.hpp>

#include <thrust/execution_policy.h>

namespace {

namespace detail = thrand::detail;
using normal = thrand::normal<float>;

template <class Key, class Dist>
using random_source = decltype(detail::source_of(Key{}, Dist{}, 0));

template <class... Source>
using mapped =
    decltype(detail::map(detail::call_with<cuda::std::plus<>>{}, std::declval<Source>()...));

template <class Source, class Mode>
constexpr bool reads_in =
    detail::mode<Mode> &&
    detail::cursor<decltype(std::declval<Source>().template cursor<Mode>(0, 0))>;

template <class Source>
constexpr bool is_model = detail::source<Source> && reads_in<Source, detail::batch_mode>
#ifdef __CUDA_ARCH__  // The host sees no result of a __device__ function.
                          && reads_in<Source, detail::kernel_mode<4, true>> &&
                          reads_in<Source, detail::kernel_mode<4, false>> &&
                          reads_in<Source, detail::kernel_mode<4, true, 8>> &&
                          reads_in<Source, detail::shifted_mode<4, 0, void, 0>> &&
                          reads_in<Source, detail::thread_mode<4>>
#endif
    ;

using stored = detail::data_source<const float*>;
using drawn = random_source<thrand::key, normal>;

static_assert(is_model<stored>);
static_assert(is_model<drawn>);
static_assert(is_model<random_source<thrand::key, thrand::dirichlet<double, 8>>>);
static_assert(is_model<random_source<thrand::device_key, normal>>);
static_assert(is_model<mapped<drawn, stored>>);
static_assert(is_model<detail::reversed_source<drawn>>);
static_assert(is_model<detail::later_source<drawn>>);
static_assert(is_model<detail::position_source<int>>);
static_assert(is_model<detail::sobol_source<float, thrand::key>>);
static_assert(is_model<detail::shuffle_source<int, thrand::key, false>>);

using job = detail::scan_job<detail::scan_kind::inclusive, false, int, cuda::std::plus<>, int*>;
static_assert(
    detail::sink<detail::scan_sink<job, detail::running_prefix<detail::batch_mode, job::prefix>>>);
static_assert(detail::sink<detail::fold_sink<detail::apart_job<int, int*>>>);
#ifdef __CUDACC__
static_assert(detail::sink<detail::bin_sink<stored, detail::bins_by_value>>);
#endif

// Each hides one member of a model.
struct no_speed : stored {
  void is_slower_than_memory();
};
struct no_advance : detail::any_cursor {
  int advance;
};
struct no_take : detail::sink_base {};
struct no_block_work : detail::array_sink<int> {
  static constexpr bool has_block_work = true;
};
struct no_call : detail::batch_mode {
  int call;
};

}  // namespace

TEST_CASE("a type that lacks one member meets no contract") {
  CHECK_FALSE(detail::source<no_speed>);
  CHECK_FALSE(detail::cursor<no_advance>);
  CHECK_FALSE(detail::sink<no_take>);
  CHECK_FALSE(detail::sink<no_block_work>);
  CHECK_FALSE(detail::mode<no_call>);
  CHECK_FALSE(detail::serial_mode<detail::any_mode>);
}

TEST_CASE("a source is as slow as its leaves, under a device key or a functor too") {
  using slow = random_source<thrand::pcg_key, normal>;
  using fast = random_source<thrand::key, thrand::uniform<float>>;
  CHECK(slow::is_slower_than_memory);
  CHECK(random_source<thrand::basic_device_key<thrand::pcg32>, normal>::is_slower_than_memory);
  CHECK(mapped<fast, slow>::is_slower_than_memory);
  CHECK_FALSE(mapped<fast, fast>::is_slower_than_memory);
  CHECK_FALSE(mapped<slow, stored>::is_slower_than_memory);
}

TEST_CASE("Thrust's serial policies are told from its parallel ones") {
  CHECK_FALSE(detail::parallel_policy<std::remove_const_t<decltype(thrust::seq)>>);
  CHECK_FALSE(detail::parallel_policy<std::remove_const_t<decltype(thrust::host)>>);
  CHECK_FALSE(detail::parallel_policy<thrust::host_system_tag>);
  CHECK_FALSE(detail::parallel_policy<int*>);
  CHECK(detail::parallel_policy<thrust::omp::tag>);
  CHECK(detail::parallel_policy<thrust::tbb::tag>);
  constexpr bool has_threads = THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CPP;
  CHECK(detail::parallel_policy<thrand::exec_policy> == has_threads);
  CHECK(detail::parallel_policy<thrust::device_system_tag> == has_threads);
}
