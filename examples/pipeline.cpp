// How often does a random walk end further than two deviations from its start? Batches of walks
// overlap on four streams. Each makes short-lived vectors, and the host waits once, for the result.
#include <thrand/thrand.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>

namespace {

constexpr std::int64_t batches = 16, walks = 10'000, steps = 100;

// A batch is one long walk, cut into pieces.
struct ends_far {
  const int* position;

  THRAND_HOST_DEVICE bool operator()(std::int64_t walk) const {
    const int distance = position[(walk + 1) * steps] - position[walk * steps];
    return std::int64_t{distance} * distance > 4 * steps;
  }
};

struct left_or_right {
  THRAND_HOST_DEVICE int operator()(bool right) const { return right ? 1 : -1; }
};

double exact_probability() {
  double far = 0;
  double binomial = std::exp2(-steps);
  for (std::int64_t right = 0; right <= steps; ++right) {
    if ((2 * right - steps) * (2 * right - steps) > 4 * steps) far += binomial;
    binomial *= static_cast<double>(steps - right) / static_cast<double>(right + 1);
  }
  return far;
}

}  // namespace

int main() try {
  const thrand::statistics_resource upstream;
  const thrand::pool_resource pool{upstream};
  const thrand::stream main_stream;
  const thrand::stream_pool streams{4};
  const thrand::exec_policy main_exec{main_stream, pool};

  thrand::uvector<int> counts(batches, main_exec);
  thrand::fork(main_stream, streams);  // since `counts` is ready only in that stream's order
  for (std::int64_t batch = 0; batch < batches; ++batch) {
    const thrand::exec_policy exec{streams[batch], pool};
    // Keyed by batch and not by stream, so the number of streams changes nothing.
    const auto coin =
        thrand::make_random_iterator(thrand::key{42}.fold_in(batch), thrand::bernoulli{0.5});
    thrand::uvector<int> position(walks * steps + 1, exec);
    thrust::transform(exec, coin, coin + walks * steps + 1, position.begin(), left_or_right{});
    thrust::exclusive_scan(exec, position.begin(), position.end(), position.begin());
    const thrust::counting_iterator<std::int64_t> walk{0};
    thrand::transform_reduce_into(exec, walk, walk + walks, counts.begin() + batch,
                                  ends_far{position.data()});
  }  // `position` goes back to the pool while its kernels may still be running.
  thrand::join(main_stream, streams);

  thrand::scalar<int> total{main_exec};
  thrand::reduce_into(main_exec, counts.begin(), counts.end(), total);
  const double estimate = total.get() / double{batches * walks};

  const double exact = exact_probability();
  const double error = std::sqrt(exact * (1 - exact) / double{batches * walks});
  std::printf("back end     %s\n", thrand::backend_name().c_str());
  std::printf("estimate     %.5f +- %.5f\n", estimate, error);
  std::printf("exact        %.5f\n", exact);
  std::printf("peak memory  %zu MiB\n", upstream.statistics().peak_bytes >> 20);
  return std::abs(estimate - exact) < 5 * error ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
