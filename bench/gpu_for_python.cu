// The large fills of python_calls.py, from C++. That script loads this, to time both by turns.
#include <thrand/thrand.hpp>

#include <cuda/std/mdspan>
#include <string_view>

// It returns whether it knows the work. A second array holds the parameters or the logits.
extern "C" bool fill_from_cpp(const char* work, void* out, const float* input, std::int64_t n) {
  namespace views = thrand::views;
  const std::string_view name = work;
  const thrand::exec_policy exec;
  const thrand::key key{42};
  const auto fill = [&]<class Dist>(const Dist& dist) {
    thrand::fill(exec, key, dist, views::counted(static_cast<typename Dist::result_type*>(out), n));
  };
  auto* const floats = static_cast<float*>(out);
  if (name == "uniform") {
    fill(thrand::uniform<float>{});
  } else if (name == "normal") {
    fill(thrand::normal<float>{});
  } else if (name == "bfloat16") {
    fill(thrand::normal<thrand::bfloat16>{});
  } else if (name == "gamma") {
    fill(thrand::gamma<float>{2.5f});
  } else if (name == "poisson") {
    fill(thrand::poisson<int>{10});
  } else if (name == "shard") {
    thrand::fill(exec, key, thrand::normal<float>{}, cuda::std::mdspan{floats, n / 4096, 4096},
                 {.shape = {n / 4096, 8192}, .origin = {0, 4096}});
  } else if (name == "means") {
    thrust::copy_n(exec, thrand::make_random_iterator<thrand::normal<float>>(key, input, 1.f), n,
                   floats);
  } else if (name == "columns") {
    const auto means = thrand::by_column(input, 4096);
    thrust::copy_n(exec, thrand::make_random_iterator<thrand::normal<float>>(key, means, 1.f), n,
                   floats);
  } else if (name == "shapes") {
    thrust::copy_n(exec, thrand::make_random_iterator<thrand::gamma<float>>(key, input, 1.f), n,
                   floats);
  } else if (name == "picks") {
    thrand::categorical(exec, key, views::counted(input, n) | views::rows(1 << 17),
                        views::counted(static_cast<std::int64_t*>(out), n >> 17));
  } else {
    return false;
  }
  return true;
}
