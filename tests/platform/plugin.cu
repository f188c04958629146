#include "plugin.hpp"

#include <thrand/distributions/bernoulli.hpp>
#include <thrand/random/per_element.hpp>

#include <thrust/copy.h>

namespace {

// All that can be is inlined, which leaves the least for another library to stand in for.
__attribute__((flatten)) void toss(const thrand::exec_policy& exec, double p, bool* out, int n) {
  thrust::copy_n(exec, thrand::make_random_iterator<thrand::bernoulli>(thrand::key{1}, p), n, out);
}

}  // namespace

extern "C" __attribute__((visibility("default"))) const plugin* open_plugin() {
  static const plugin calls{[] { return thrand::default_resource(); }, toss};
  return &calls;
}
