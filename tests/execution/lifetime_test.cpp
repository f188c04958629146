// Containers keep thrand's own resources and streams alive.
#include "support/support.hpp"

#include <thrust/device_vector.h>

#include <memory>

namespace {

using thrand::exec_policy;
using thrand::resource_ref;

constexpr int n = 100'000;

auto dice() { return make_random_iterator(thrand::key{1}, thrand::uniform_int<int>{1, 6}); }

// What make(policy) gives, after its stream, its pool and the adaptors under that have gone.
template <class Make>
auto orphan(resource_ref upstream, const Make& make) {
  const thrand::stream stream;
  const thrand::limited_resource limited{upstream, 1 << 30};
  const thrand::statistics_resource counted{limited};
  const thrand::pool_resource pool{counted};
  return make(exec_policy{stream, pool});
}

}  // namespace

TEST_CASE("a vector outlives the function that owned its pool and its stream") {
  const thrand::statistics_resource upstream;
  {
    auto v = orphan(upstream, [](const exec_policy& policy) {
      return thrand::uvector<int>(dice(), dice() + n, policy);
    });
    REQUIRE(upstream.statistics().current_bytes != 0);
    const thrand::stream next;
    CHECK(next != v.stream());
    v.reserve(std::size_t{100} * n);
    CHECK((v.to_host() == test::one_by_one(dice(), n)));
  }
  CHECK(upstream.statistics().current_bytes == 0);
}

TEST_CASE("so do a table, a generator and a device_vector") {
  const thrand::statistics_resource upstream;
  {
    const auto table = orphan(upstream, [](const exec_policy& policy) {
      return thrand::alias_table<int>(policy, {0, 0, 1});
    });
    const auto generator = orphan(
        upstream, [](const exec_policy& policy) { return thrand::device_generator{7, policy}; });
    const auto theirs = orphan(upstream, [](const exec_policy& policy) {
      return thrust::device_vector<int, thrand::allocator<int>>(n, 3, policy);
    });
    REQUIRE(upstream.statistics().current_blocks >= 3);
    CHECK(thrand::sum(exec(), thrand::views::random(generator.key(), table.distribution(), n))
              .get() == 2 * n);
    CHECK(thrand::sum(exec(), theirs).get() == 3 * n);
  }
  CHECK(upstream.statistics().current_bytes == 0);
}

TEST_CASE("the default resource is kept alive while it is the default") {
  const thrand::statistics_resource upstream;
  auto pool = std::make_unique<thrand::pool_resource>(resource_ref{upstream}, 1 << 20);
  const resource_ref before = thrand::set_default_resource(*pool);
  pool.reset();
  const bool is_alive = upstream.statistics().current_bytes != 0;
  if (is_alive) CHECK(thrand::uvector<int>({5}, exec_policy{}).element(0) == 5);
  thrand::set_default_resource(before);
  CHECK(is_alive);
  CHECK(upstream.statistics().current_bytes == 0);
}

TEST_CASE("what was moved from says so") {
  thrand::device_generator first{1, exec()};
  const thrand::device_generator second = std::move(first);
  thrand::scalar<int> value{1, exec()};
  const thrand::scalar<int> moved_value = std::move(value);
  thrand::graph::csr<> g{exec(), 1,
                         thrand::views::zip(thrand::views::iota(1), thrand::views::iota(1))};
  const thrand::graph::csr<> moved_graph = std::move(g);
  // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  CHECK_REFUSED("moved from", first.key());
  CHECK_REFUSED("moved from", first.advance(exec()));
  CHECK_REFUSED("moved from", value.get());
  CHECK_REFUSED("moved from", g.view());
  // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}
