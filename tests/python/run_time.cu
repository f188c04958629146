// For NVRTC. Thread i writes column i, and test_run_time.py says what each row must equal.
#include <thrand/device.hpp>

extern "C" __global__ void rows(thrand::key key, double* out, int n, float stddev) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;
  const auto put = [&](double x) {
    out[i] = x;
    out += n;
  };
  const thrand::key own = key.fold_in("kernel", 3).split<2>()[1];
  put(thrand::make_random_iterator(own, thrand::normal<float>{0, stddev})[i]);
  put(thrand::make_random_iterator(own, thrand::normal<double>{})[i]);
  put(thrand::make_random_iterator(own, thrand::gamma<float>{0.05f})[i]);
  put(thrand::make_random_iterator(own, thrand::poisson<int>{70})[i]);
  put(thrand::math::exp(thrand::make_random_iterator(own, thrand::normal<float>{})[i]));

  auto steps = thrand::draws(own, thrand::normal<float>{}, i);
  double last = steps();
  steps.for_each(9, [&](float z) { last = z; });
  put(last - steps[9]);
  thrand::brownian_bridge{steps, 4}.for_each(4, [&](float z) { last = z; });
  thrand::element_engine engine{own, i};
  put(last + thrand::uniform_int<int>{0, 5}(engine));
}
