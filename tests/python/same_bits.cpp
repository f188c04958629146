// Writes the cases of test_same_bits.py with the headers alone.
#include <thrand/random/sobol.hpp>
#include <thrand/thrand.hpp>

#include <cstdio>
#include <cuda/std/mdspan>

namespace {

namespace views = thrand::views;

template <class T, class Fill>
void write(std::size_t n, const Fill& fill) {
  const thrand::exec_policy exec;
  thrand::uvector<T> out(n, exec);
  fill(exec, out);
  static_cast<void>(std::fwrite(out.to_host().data(), sizeof(T), n, stdout));
}

template <class T, class It>
void write_from(std::size_t n, It first) {
  write<T>(n, [&](auto& exec, auto& out) { thrust::copy_n(exec, first, n, out.begin()); });
}

}  // namespace

int main() try {
  const auto key = thrand::key{42}.fold_in("layer", 3).split<2>()[1];
  const thrand::exec_policy exec;
  const thrand::uvector<float> x({0.5f, 1, 2, 4, 8, 50}, exec);
  const thrand::uvector<thrand::key> keys({key.fold_in(7), key.fold_in(9)}, exec);

  write_from<float>(1000, thrand::make_random_iterator(key, thrand::normal<float>{1, 2}));
  write<double>(6, [&](auto& on, auto& out) {
    thrand::fill(on, key, thrand::gamma<double>{2.5, 1}, cuda::std::mdspan{out.data(), 2, 3},
                 {.shape = {40, 50}, .origin = {7, 9}});
  });
  write_from<int>(
      24, thrand::make_random_iterator<thrand::poisson<int>>(key, thrand::by_column(x.begin(), 6)));
  write<int>(66, [&](auto& on, auto& out) {
    thrand::fill_rows(on, keys, thrand::uniform_int<int>{-3, 1000}, out | views::rows(33));
  });
  write<int>(2, [&](auto& on, auto& out) {
    thrand::categorical(on, key, x | views::rows(3), out, {.temperature = 30});
  });
  write_from<int>(100, thrand::make_shuffle_iterator<int>(key, 100));
  write<int>(5, [&](auto& on, auto& out) { thrand::weighted_sample(on, key, x, out, 5); });
  const thrand::alias_table table{exec, x};
  write_from<int>(50, thrand::make_random_iterator(key, table.distribution()));
  write_from<float>(70, thrand::make_sobol_iterator(thrand::linear_scramble{key}, 7) + 35);
  write_from<double>(70, thrand::make_sobol_iterator<double>(key, 7));
} catch (...) {
  return 1;
}
