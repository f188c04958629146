#pragma once

#include <thrand/detail/runtime/policies.hpp>

namespace thrand::detail {

template <cpu_policy Policy, class Work>
void run_once_on(Policy& /*policy*/, const Work& work) {
  work();
}

}  // namespace thrand::detail
