// A randomized solver needs the same probing matrix again and again. Redrawing it from its key is
// one kernel, so it need not be kept, and its layout in memory does not change its values.
#include <thrand/thrand.hpp>

#include <thrust/fill.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <exception>

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  constexpr std::int64_t rows = 300, columns = 50, padded_columns = 64;
  const thrand::normal<float> dist{0, 1};

  thrand::uvector<float> dense(rows * columns, exec);
  thrand::fill_2d(exec, thrand::key{7}, dist, dense.data(), rows, columns, columns);

  constexpr float padding = -999;
  thrand::uvector<float> padded(rows * padded_columns, exec);
  thrust::fill(exec, padded.begin(), padded.end(), padding);

  constexpr int redraws = 1000;
  stream.synchronize();
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < redraws; ++i) {
    // Another matrix takes the buffer, and then the probing matrix is back.
    thrand::fill_2d(exec, thrand::key{8, i}, dist, padded.data(), rows, columns, padded_columns);
    thrand::fill_2d(exec, thrand::key{7}, dist, padded.data(), rows, columns, padded_columns);
  }
  stream.synchronize();
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;

  const auto first = dense.to_host();
  const auto last = padded.to_host();
  int changed = 0;
  int overwritten = 0;
  for (std::int64_t r = 0; r < rows; ++r) {
    for (std::int64_t c = 0; c < padded_columns; ++c) {
      const float x = last[r * padded_columns + c];
      if (c < columns && x != first[r * columns + c]) ++changed;
      if (c >= columns && x != padding) ++overwritten;
    }
  }
  std::printf("back end             %s\n", thrand::backend_name().c_str());
  std::printf("reseed and redraw    %.1f microseconds\n", time.count() / (2 * redraws));
  std::printf("values changed       %d\n", changed);
  std::printf("padding overwritten  %d\n", overwritten);
  return changed + overwritten == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
