// A GPU or a driver without stream-ordered pools.
#include <thrand/memory/pool_resource.hpp>
#include <thrand/memory/uvector.hpp>

#include <doctest/doctest.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" cudaError_t __wrap_cudaMemPoolCreate(cudaMemPool_t* /*pool*/,
                                                const cudaMemPoolProps* /*properties*/) {
  return cudaErrorNotSupported;
}

TEST_CASE("the default resource works, and can be replaced") {
  const auto round_trip = [] {
    thrand::uvector<char> v(100, thrand::exec_policy{});
    REQUIRE(cudaMemsetAsync(v.data(), 7, v.size(), v.stream()) == cudaSuccess);
    return v.element(99);
  };
  CHECK(round_trip() == 7);
  thrand::default_pool().trim();

  const thrand::pool_resource pool;
  const thrand::resource_ref before = thrand::set_default_resource(pool);
  CHECK(round_trip() == 7);
  CHECK(pool.capacity() != 0);
  thrand::set_default_resource(before);
}
