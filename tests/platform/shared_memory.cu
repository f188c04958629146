// The kernels with the most shared memory, in one program. It only has to link.
#include <thrand/thrand.hpp>

#include <thrust/iterator/zip_iterator.h>

namespace {

struct added {
  template <class Pair>
  THRAND_HOST_DEVICE float operator()(const Pair& pair) const {
    return cuda::std::get<0>(pair) + static_cast<float>(cuda::std::get<1>(pair));
  }
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape)
int main() {
  constexpr int n = 100;
  const thrand::exec_policy exec;
  thrand::uvector<float> out(n, exec);
  const auto [a, b] = thrand::key{1}.split();
  const auto z = thrand::make_random_iterator(a, thrand::normal<float>{});
  const auto counts = thrand::make_random_iterator(b, thrand::poisson<int>{});
  const auto both = thrust::make_transform_iterator(thrust::make_zip_iterator(z, counts), added{});

  thrust::copy_n(exec, z, n, out.begin());
  thrust::copy_n(exec, z, n, thrust::make_reverse_iterator(out.end()));
  thrand::uvector<double> wide(n, exec);
  thrust::copy_n(exec, z, n, wide.begin());
  thrust::inclusive_scan(exec, both, both + n, out.begin());
  const auto bins = thrand::histogram(exec, thrand::views::counted(both, n), 10, 0, 1);
  return thrust::reduce(exec, z, z + n) < thrust::reduce(exec, both, both + n) ? 0 : 1;
}
