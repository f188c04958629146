// With RMM, and the cuda::mr of the CCCL that it comes with.
#include "support/cuda/profiler.hpp"
#include "support/cuda/rmm.hpp"
#include "support/cuda/stall.hpp"
#include "support/support.hpp"

#include <cuda/memory_resource>

namespace {

using cuda::mr::device_accessible;
using cuda::mr::host_accessible;

template <class... R>
constexpr bool are_device_resources = ((cuda::mr::resource_with<R, device_accessible> &&
                                        std::is_convertible_v<R&, rmm::device_async_resource_ref> &&
                                        std::is_convertible_v<R&, rmm::device_resource_ref>) &&
                                       ...);

static_assert(are_device_resources<
              thrand::device_resource, thrand::pinned_resource, thrand::managed_resource,
              thrand::async_resource, thrand::pool_resource, thrand::arena_resource,
              thrand::statistics_resource, thrand::limited_resource, thrand::resource_ref>);
// A reference is held by value, whatever its properties, so one that was a temporary cannot dangle.
struct own_property {};
#if CCCL_VERSION >= 3001000
using picky_ref = cuda::mr::resource_ref<device_accessible, own_property>;
#else
using picky_ref = cuda::mr::async_resource_ref<device_accessible, own_property>;
#endif
static_assert(std::is_constructible_v<thrand::resource_ref, picky_ref>);

static_assert(cuda::mr::resource_with<thrand::pinned_resource, host_accessible> &&
              cuda::mr::resource_with<thrand::managed_resource, host_accessible> &&
              !cuda::mr::resource_with<thrand::device_resource, host_accessible>);
static_assert(!std::is_constructible_v<thrand::exec_policy, rmm::cuda_stream>);

constexpr int n = 1'000'000;

auto normals() { return make_random_iterator(thrand::key{1}, thrand::normal<float>{}); }
float expected_sum() { return thrust::reduce(thrust::host, normals(), normals() + n); }

}  // namespace

TEST_CASE("RMM's stream and resource serve a thrand policy") {
  const rmm::cuda_stream stream;
  thrand::statistics_resource upstream;
  rmm_pool pool{rmm::device_async_resource_ref{upstream}, 8 << 20};
  // The second outlives the reference that it is made from.
  for (const auto& policy : {thrand::exec_policy{stream, pool},
                             thrand::exec_policy{stream, rmm::device_async_resource_ref{pool}}}) {
    CHECK(policy.stream().get() == stream.value());
    const thrand::uvector<float> v(normals(), normals() + n, policy);
    CHECK(upstream.leaks().contains(const_cast<float*>(v.data())));
    thrand::scalar<float> sum{policy};
    thrand::reduce_into(policy, v.begin(), v.end(), sum);
    CHECK(sum.get() == expected_sum());
  }
  const thrand::exec_policy policy{stream, pool};
  CHECK(test::returns_at_once(stream.value(), [&] { thrand::uvector<float>(n, policy); }));
  CHECK_THROWS_AS(thrand::uvector<char>(1ULL << 48, policy), std::bad_alloc);
}

TEST_CASE("RMM's current resource can be thrand's default, and a pool's upstream") {
  const auto before = thrand::set_default_resource(rmm::mr::get_current_device_resource_ref());
  {
    const thrand::pool_resource pool;
    CHECK(pool.upstream() == thrand::resource_ref{rmm::mr::get_current_device_resource_ref()});
    const thrand::exec_policy policy{exec().stream(), pool};
    CHECK(thrust::reduce(policy, normals(), normals() + n) == expected_sum());
  }
  thrand::set_default_resource(before);
}

TEST_CASE("RMM's vector and policies take thrand's stream and resource, on the packet path") {
  const thrand::stream stream;
  thrand::statistics_resource resource;
  {
    const auto z = normals();
    const cuda::stream_ref theirs = stream;
    rmm::device_uvector<float> v(n, theirs, resource);
    CHECK(resource.statistics().current_bytes == sizeof(float) * n);

    const float sum = expected_sum();
    CHECK(test::ranges_of([&] {
            thrust::copy_n(rmm::exec_policy{theirs, resource}, z, n, v.begin());
            CHECK(thrust::reduce(rmm::exec_policy{theirs, resource}, z, z + n) == sum);
          }) == "[copy][reduce]");
    CHECK(resource.statistics().total_blocks == 2);
    CHECK(v.back_element(theirs) == z[n - 1]);
    CHECK(test::returns_at_once(stream, [&] {
      thrust::copy_n(rmm::exec_policy_nosync{theirs, resource}, z, n, v.begin());
    }));
  }
  CHECK(resource.leaks().empty());
}
