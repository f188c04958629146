#include "calls.hpp"

#include <thrust/execution_policy.h>

#include <vector>

namespace {

// thrand's scan of an array, which follows the fixed tree, beside Thrust's from left to right.
void add_scans_of_an_array() {
  constexpr int n = 1 << 16;
  const auto add = [](const char* contender, auto scan) {
    bench::add("scan of an array", contender, n, [=] {
      std::vector<float> in(n);
      thrand::fill(thrust::host, thrand::key{1}, thrand::normal<float>{}, in);
      return [=, out = std::vector<float>(n)]() mutable {
        scan(in, out);
        benchmark::DoNotOptimize(out.data());
      };
    });
  };
  add("thrand", [](const auto& in, auto& out) { thrand::inclusive_scan(thrust::host, in, out); });
  add("Thrust", [](const auto& in, auto& out) {
    thrust::inclusive_scan(thrust::host, in.begin(), in.end(), out.begin());
  });
}

const bool calls_registered = [] {
  bench::describe("cpu-calls");
  constexpr int n = 1 << 25;
  bench::add_thrust_calls(bench::call_list{+[] { return thrust::host; }, n, ", one thread"});
  bench::add_thrust_calls(
      bench::call_list{+[] { return thrand::exec_policy{}; }, n, ", all threads"});
  add_scans_of_an_array();
  return true;
}();

}  // namespace
