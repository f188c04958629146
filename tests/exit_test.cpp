// Vectors and pools that outlive main must not spoil the exit code.
#include <thrand/thrand.hpp>

#include <cstdio>
#include <optional>

namespace {

// Made before the CUDA runtime and the default pool, so destroyed after them.
std::optional<thrand::async_resource> pool;
std::optional<thrand::stream> stream;
std::optional<thrand::uvector<float>> on_own_pool, on_default_pool;

}  // namespace

int main() try {
  on_default_pool.emplace(1000, thrand::exec_policy{});
  on_own_pool.emplace(1000, thrand::exec_policy{stream.emplace(), pool.emplace()});
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
