// A 95% confidence interval for the mean of skewed data, by the percentile bootstrap. No resample
// is stored.
#include <thrand/thrand.hpp>

#include <thrust/sort.h>

#include <cmath>
#include <cstdio>
#include <exception>

namespace {

namespace views = thrand::views;

constexpr int n = 1000, resamples = 200'000;

struct mean_of_resample {
  const float* data;

  THRAND_HOST_DEVICE float operator()(thrand::draws<thrand::uniform_index<int>> picks) const {
    float total = 0;
    picks.for_each(n, [&](int i) { total += data[i]; });
    return total / n;
  }
};

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  const auto [data_key, resample_key] = thrand::key{7}.split();
  const auto data =
      thrand::to_uvector(exec, views::random(data_key, thrand::exponential<float>{}, n));

  auto means = thrand::to_uvector(
      exec, views::draws(resample_key, thrand::uniform_index<int>{n}, resamples) |
                views::transform(mean_of_resample{data.data()}));
  thrust::sort(exec, means.begin(), means.end());
  const double low = means.element(resamples / 40),
               high = means.element(resamples - resamples / 40);

  // Endless resampling would give these quantiles, by Cornish and Fisher's expansion.
  const auto sample = thrand::moments(exec, data).get();
  const double error = sample.standard_error(), z = 1.959964;
  double skewness = 0;
  for (const float x : data.to_host())
    skewness += std::pow((x - sample.mean()) / sample.stddev(), 3) / n;
  const double centre = sample.mean() + error * skewness * (z * z - 1) / (6 * std::sqrt(n));

  std::printf("back end      %s\n", thrand::backend_name().c_str());
  std::printf("bootstrap     %.4f to %.4f\n", low, high);
  std::printf("by expansion  %.4f to %.4f\n", centre - z * error, centre + z * error);
  const auto near = [&](double found, double expected) {
    return std::abs(found - expected) < 0.03 * error;
  };
  return near(low, centre - z * error) && near(high, centre + z * error) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
