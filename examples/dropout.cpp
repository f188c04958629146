// A dropout layer that keeps a key, and not a mask, for its backward pass.
#include <thrand/thrand.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <exception>

namespace {

namespace views = thrand::views;

constexpr float keep = 0.8f;

struct scale_or_drop {
  THRAND_HOST_DEVICE float operator()(float x, bool kept) const {
    return kept ? x * (1 / keep) : 0;
  }
};

// The layer is linear and diagonal, so its backward pass is its forward pass on the gradient.
auto dropout(thrand::key key, const thrand::uvector<float>& x) {
  const auto mask = views::random(key, thrand::bernoulli{keep}, x.size());
  return views::zip(x, mask) | views::transform(scale_or_drop{});
}

struct is_derivative {
  THRAND_HOST_DEVICE bool operator()(float x, float y, float dy, float dx) const {
    return fabsf(dx - y / x * dy) < 1e-6f;
  }
};

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  constexpr std::int64_t n = 10'000'000;
  const auto [input_key, gradient_key, layer_key] = thrand::key{3}.split<3>();
  const thrand::uniform<float> one_to_two{1, 2};
  const auto x = thrand::to_uvector(exec, views::random(input_key, one_to_two, n));
  const auto dy = thrand::to_uvector(exec, views::random(gradient_key, one_to_two, n));

  const thrand::key mask_key = layer_key.fold_in(/* the training step */ 17);
  const auto y = thrand::to_uvector(exec, dropout(mask_key, x));
  const auto dx = thrand::to_uvector(exec, dropout(mask_key, dy));

  const auto right =
      thrand::count(exec, views::zip(x, y, dy, dx) | views::filter(is_derivative{})).get();
  const auto output = thrand::moments(exec, y).get();
  std::printf("back end         %s\n", thrand::backend_name().c_str());
  std::printf("mean output      %.5f +- %.5f, of inputs around 1.5\n", output.mean(),
              output.standard_error());
  std::printf("wrong gradients  %lld\n", static_cast<long long>(n - right));
  const bool unbiased = std::abs(output.mean() - 1.5) < 5 * output.standard_error();
  return right == n && unbiased && output.min() == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
