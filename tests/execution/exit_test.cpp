// Vectors and pools that outlive main must not spoil the exit code.
#include <thrand/thrand.hpp>

#include <cstdio>
#include <optional>
#include <vector>

namespace {

// Made before the CUDA runtime and the default pool, so destroyed after them.
thrand::device_resource plain;
std::optional<thrand::async_resource> driver_pool;
std::optional<thrand::pool_resource> pool, pool_over_plain;
std::optional<thrand::stream> stream;
std::vector<thrand::uvector<float>> vectors;

}  // namespace

int main() try {
  vectors.emplace_back(1000, thrand::exec_policy{});
  vectors.emplace_back(1000, thrand::exec_policy{stream.emplace(), driver_pool.emplace()});
  vectors.emplace_back(1000, thrand::exec_policy{*stream, pool.emplace()});
  vectors.emplace_back(1000, thrand::exec_policy{{}, pool_over_plain.emplace(plain)});
  vectors.emplace_back(1000, thrand::exec_policy{{}, plain});
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
