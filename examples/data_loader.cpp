// Trains a logistic regression on data with a rare class. Epochs go in shuffled order, and a last
// round draws both classes equally often, which moves the intercept by a known amount.
#include <thrand/thrand.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>

namespace {

namespace views = thrand::views;

constexpr int n = 1 << 20, batch = 4096;
constexpr float slope = 1.5f, intercept = -3;

struct example {
  float x;
  bool label;
};

struct model {
  float slope = 0, intercept = 0;

  [[nodiscard]] THRAND_HOST_DEVICE float chance(float x) const {
    return 1 / (1 + thrand::math::exp(-slope * x - intercept));
  }
};

struct make_example {
  THRAND_HOST_DEVICE example operator()(float x, float u) const {
    return {x, u < model{slope, intercept}.chance(x)};
  }
};

struct gradient {
  const example* data;
  model at;

  THRAND_HOST_DEVICE cuda::std::array<float, 2> operator()(std::int64_t i) const {
    const float error = at.chance(data[i].x) - (data[i].label ? 1.f : 0.f);
    return {error * data[i].x, error};
  }
};

struct by_class {
  float of_rare, of_common;

  THRAND_HOST_DEVICE float operator()(example e) const { return e.label ? of_rare : of_common; }
};

// One step for each batch of the first n indices. No batch is stored.
template <class Indices>
void train(const thrand::exec_policy& exec, const example* data, Indices indices, float rate,
           model& fit) {
  for (int first = 0; first < n; first += batch) {
    const auto terms =
        views::counted(indices + first, batch) | views::transform(gradient{data, fit});
    const auto total = thrand::sum(exec, terms).get();
    fit.slope -= rate * total[0] / batch;
    fit.intercept -= rate * total[1] / batch;
  }
}

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  const auto [data_key, order_key, balance_key] = thrand::key{7}.split<3>();
  const auto data = thrand::to_uvector(
      exec, views::random(data_key, thrand::normal<float>{}, thrand::uniform<float>{}, n) |
                views::transform(make_example{}));

  model plain;
  for (int epoch = 0; epoch < 3; ++epoch) {
    train(exec, data.data(), thrand::make_shuffle_iterator(order_key.fold_in(epoch), n), 1, plain);
  }

  const float rare = thrand::sum(exec, data | views::transform(by_class{1, 0})).get();
  const auto weights = data | views::transform(by_class{1 / rare, 1 / (n - rare)});
  const thrand::alias_table table(exec, weights.begin(), weights.end());
  model balanced = plain;
  train(exec, data.data(), thrand::make_random_iterator(balance_key, table.distribution()), 0.5,
        balanced);
  const float moved = intercept + std::log((n - rare) / rare);

  std::printf("back end  %s\n", thrand::backend_name().c_str());
  std::printf("shuffled  slope %.2f, intercept %.2f (true: %.2f, %.2f)\n", plain.slope,
              plain.intercept, slope, intercept);
  std::printf("balanced  slope %.2f, intercept %.2f (true: %.2f, %.2f)\n", balanced.slope,
              balanced.intercept, slope, moved);
  const auto near = [](model found, model expected) {
    return std::hypot(found.slope - expected.slope, found.intercept - expected.intercept) < 0.1;
  };
  return near(plain, {slope, intercept}) && near(balanced, {slope, moved}) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
