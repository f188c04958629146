#pragma once

#include <thrand/execution/exec_policy.hpp>

namespace test {

// From a file with a default stream for each thread.
thrand::exec_policy per_thread_policy();

// Whether that file takes the policy's stream for its own default one.
bool is_per_thread(const thrand::exec_policy& exec);

}  // namespace test
