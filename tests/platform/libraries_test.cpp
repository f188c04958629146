// Shared libraries that each include thrand.
#include "plugin.hpp"

#include <thrand/memory/uvector.hpp>

#include <dlfcn.h>
#include <doctest/doctest.h>

#include <vector>

namespace {

const plugin& load(const char* name) {
  void* const library = dlopen(name, RTLD_NOW | RTLD_GLOBAL);
  REQUIRE_MESSAGE(library != nullptr, dlerror());
  return *reinterpret_cast<const plugin* (*)()>(dlsym(library, "open_plugin"))();
}

}  // namespace

TEST_CASE("libraries share one default resource, and each launches its own kernels") {
  const plugin all[] = {load("libhidden_1.so"), load("libhidden_2.so"), load("libdefault_1.so"),
                        load("libdefault_2.so")};
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  thrand::uvector<bool> coins(100, exec);
  for (const plugin& each : all) {
    CHECK(each.default_resource() == all[0].default_resource());
    for (const bool side : {true, false}) {
      each.toss(exec, side ? 1 : 0, coins.data(), 100);
      CHECK(coins.to_host() == std::vector(100, side));
    }
    each.toss(exec, 2, coins.data(), 100);
    CHECK_THROWS_WITH(stream.synchronize(), doctest::Contains("p must be from 0 to 1"));
  }
}
