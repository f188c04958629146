#pragma once

#include "support.hpp"

#include <curand.h>

#include <memory>
#include <stdexcept>

namespace bench {

inline const thrand::exec_policy& exec() {
  static const thrand::stream stream;
  static const thrand::exec_policy policy{stream};
  return policy;
}

inline void wait() {
  thrand::detail::check(cudaGetLastError(), "run a benchmark");
  exec().stream().synchronize();
}

inline void check(curandStatus_t status) {
  if (status != CURAND_STATUS_SUCCESS) {
    throw std::runtime_error{"cuRAND failed with status " + std::to_string(status)};
  }
}

inline const bool described = [] {
  int major = 0, minor = 0, patch = 0;
  check(curandGetProperty(MAJOR_VERSION, &major));
  check(curandGetProperty(MINOR_VERSION, &minor));
  check(curandGetProperty(PATCH_LEVEL, &patch));
  benchmark::AddCustomContext("cuRAND", version(major, minor, patch));
  return true;
}();

struct curand_choice {
  const char* name;
  curandRngType_t type;
  curandOrdering_t ordering;

  [[nodiscard]] std::shared_ptr<curandGenerator_st> make() const {
    curandGenerator_t generator = nullptr;
    check(curandCreateGenerator(&generator, type));
    check(curandSetStream(generator, exec().stream()));
    check(curandSetGeneratorOrdering(generator, ordering));
    return {generator, curandDestroyGenerator};
  }
};

inline constexpr curand_choice curand_choices[] = {
    {"curand:xorwow", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DEFAULT},
    {"curand:xorwow_dynamic", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DYNAMIC},
    {"curand:philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DEFAULT},
    {"curand:philox_dynamic", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DYNAMIC},
};

}  // namespace bench
