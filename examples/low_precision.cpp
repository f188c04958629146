// Trains bfloat16 weights with dropout. Each update is too small to move a weight that is rounded
// to nearest, while stochastic rounding follows the exact result.
#include <thrand/thrand.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>

namespace {

namespace views = thrand::views;
using thrand::bfloat16;

constexpr float keep = 0.8f;
constexpr float rate = 0.001f;

// One step down the loss w^2 / 2, for a weight that dropout has kept.
struct update {
  THRAND_HOST_DEVICE float operator()(float w, bool kept) const {
    return kept ? w - rate / keep * w : w;
  }
};

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  constexpr std::int64_t n = 100'000;
  constexpr int steps = 300;
  const thrand::key key{5};
  const auto start = views::random(key, thrand::uniform<bfloat16>{1, 1}, n);
  auto nearest = thrand::to_uvector(exec, start);
  auto stochastic = thrand::to_uvector(exec, start);

  for (int step = 0; step < steps; ++step) {
    const auto mask =
        views::random(key.fold_in("dropout").fold_in(step), thrand::bernoulli{keep}, n);
    const auto updated = [&](const auto& w) {
      return views::zip(w, mask) | views::transform(update{});
    };
    const auto rounding = views::stochastic_round<bfloat16>(key.fold_in("rounding").fold_in(step));
    // Each is one kernel, which stores no mask and no float.
    thrand::copy(exec, updated(nearest), nearest);
    thrand::copy(exec, updated(stochastic) | rounding, stochastic);
  }

  const double exact = std::pow(1 - double{rate}, steps);
  const auto stuck = thrand::moments(exec, nearest).get();
  const auto moved = thrand::moments(exec, stochastic).get();
  std::printf("back end            %s\n", thrand::backend_name().c_str());
  std::printf("exact mean weight   %.5f\n", exact);
  std::printf("rounded to nearest  %.5f\n", stuck.mean());
  std::printf("rounded at random   %.5f +- %.5f\n", moved.mean(), moved.standard_error());
  return stuck.mean() == 1 && std::abs(moved.mean() - exact) < 5 * moved.standard_error() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
