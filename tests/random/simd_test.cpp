// The other suites try each SIMD level that the processor has. These cases say which it lacks.
#include "support/support.hpp"

#include <thrust/execution_policy.h>

namespace {

using thrand::detail::simd_level;

std::vector<float> normals_at(simd_level level) {
  std::vector<float> values(5000);
  const simd_level before = thrand::detail::current_simd_level().exchange(level);
  thrust::copy_n(thrust::host, make_random_iterator(thrand::key{7}, thrand::normal<float>{}),
                 values.size(), values.data());
  thrand::detail::current_simd_level() = before;
  return values;
}

void check_level(simd_level level) {
  if (!is_available(level)) {
    MESSAGE("skipped in every suite: this processor lacks the level");
    return;
  }
  CHECK(test::all_bits(normals_at(level)) == test::all_bits(normals_at(simd_level::scalar)));
}

}  // namespace

TEST_CASE("NEON gives the scalar bits") {
#ifdef __aarch64__
  // Every such processor has it, so it must not be skipped.
  REQUIRE(thrand::detail::current_simd_level() == simd_level::neon);
  CHECK((test::on_gpu() || thrand::backend_name().ends_with(", NEON)")));
#endif
  check_level(simd_level::neon);
}

TEST_CASE("SSE2 gives the scalar bits") { check_level(simd_level::sse2); }
TEST_CASE("AVX2 gives the scalar bits") { check_level(simd_level::avx2); }
TEST_CASE("AVX-512 gives the scalar bits") { check_level(simd_level::avx512); }
