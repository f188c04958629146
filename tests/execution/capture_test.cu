// Memory that is allocated or freed during a capture.
#include "support/cuda/blocking_stream.hpp"
#include "support/cuda/graph.hpp"
#include "support/support.hpp"

#include <thrust/fill.h>

#include <chrono>
#include <optional>
#include <thread>

namespace {

using namespace std::chrono_literals;
using test::cuda_graph;
using thrand::exec_policy;
using thrand::uvector;

constexpr int n = 3'000'000;
constexpr std::size_t large = std::size_t{256} << 20;

auto normals() { return make_random_iterator(thrand::key{1}, thrand::normal<float>{}); }

std::size_t free_bytes() {
  std::size_t free = 0, total = 0;
  REQUIRE(cudaMemGetInfo(&free, &total) == cudaSuccess);
  return free;
}

// CUDA tells of the end of a graph on a thread of its own.
template <class Holds>
bool soon(const Holds& holds) {
  for (int i = 0; i < 400 && !holds(); ++i) std::this_thread::sleep_for(5ms);
  return holds();
}

__global__ void count_down(cudaGraphConditionalHandle loop, const float* sum, float* total,
                           int* left) {
  *total += *sum;
  cudaGraphSetConditional(loop, --*left != 0 ? 1 : 0);
}

}  // namespace

TEST_CASE_TEMPLATE("an earlier block that is freed in a capture is freed after it", Stream,
                   thrand::stream, test::blocking_stream) {
  const Stream stream;
  const thrand::async_resource async;
  const thrand::device_resource plain;
  const thrand::pool_resource pool{plain};
  thrand::scalar<int> unrelated{1, exec_policy{stream}};
  for (const thrand::resource_ref resource :
       {thrand::resource_ref{async}, thrand::resource_ref{plain}, thrand::resource_ref{pool}}) {
    const std::size_t before = free_bytes();
    std::optional<cuda_graph> graphs[8];
    for (auto& each : graphs) {
      std::optional<uvector<char>> v{std::in_place, large, exec_policy{stream, resource}};
      each.emplace(stream, [&] {
        unrelated.set(2);
        v.reset();
      });
    }
    thrand::stream_ref{stream}.synchronize();
    async.trim();
    pool.trim();
    CHECK(free_bytes() + large > before);
  }
}

TEST_CASE("a block that the graph uses is freed after the graph") {
  const thrand::pool_resource pool;
  const exec_policy policy{exec().stream(), pool};
  std::optional<uvector<float>> v{std::in_place, normals(), normals() + n, policy};
  thrand::scalar<float> sum{exec()};
  std::optional<cuda_graph> add{std::in_place, exec().stream(), [&] {
                                  thrand::sum(exec(), *v, sum);
                                  v.reset();
                                }};
  v.emplace(n, policy);
  thrust::fill(policy, v->begin(), v->end(), 0.f);
  v.reset();
  add->replay();
  CHECK(sum.get() == thrust::reduce(exec(), normals(), normals() + n));
  add.reset();
  CHECK(soon([&] {
    exec().stream().synchronize();
    pool.trim();
    return pool.capacity() == 0;
  }));
}

TEST_CASE("a graph with scratch memory can be cloned and instantiated twice") {
  const float expected = thrust::reduce(exec(), normals(), normals() + n);
  thrand::scalar<float> sum{exec()};
  uvector<float> sums(n, exec());
  cudaGraph_t clone = nullptr;
  {
    const cuda_graph both{exec().stream(), [&] {
                            thrand::reduce_into(exec(), normals(), normals() + n, sum);
                            const uvector<float> v(normals(), normals() + n, exec());
                            thrand::inclusive_scan(exec(), v, sums);
                          }};
    REQUIRE(cudaGraphClone(&clone, both.get()) == cudaSuccess);
  }
  cudaGraphExec_t instances[2];
  for (auto& each : instances) REQUIRE(cudaGraphInstantiate(&each, clone) == cudaSuccess);
  cudaGraphDestroy(clone);
  for (cudaGraphExec_t each : instances) {
    // The graph's memory is not handed out again.
    const auto others = test::filled(n, 7.f);
    sum.set(0);
    REQUIRE(cudaGraphLaunch(each, exec().stream()) == cudaSuccess);
    cudaGraphExecDestroy(each);
    CHECK(sum.get() == expected);
    CHECK(sums.element(n - 1) == doctest::Approx(expected));
    CHECK(thrand::sum(exec(), others).get() == 7.f * n);
  }
}

TEST_CASE("a reduction can be the body of a loop") {
  thrand::scalar<float> sum{exec()}, total{0, exec()};
  thrand::scalar<int> left{2, exec()};
  cudaGraph_t outer = nullptr;
  REQUIRE(cudaGraphCreate(&outer, 0) == cudaSuccess);
  cudaGraphNodeParams loop{};
  loop.type = cudaGraphNodeTypeConditional;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  REQUIRE(cudaGraphConditionalHandleCreate(&loop.conditional.handle, outer, 1,
                                           cudaGraphCondAssignDefault) == cudaSuccess);
  cudaGraphNode_t node = nullptr;
  REQUIRE(cudaGraphAddNode(&node, outer, nullptr, nullptr, 0, &loop) == cudaSuccess);

  const thrand::async_resource memory;
  const exec_policy policy{exec().stream(), memory};
  cudaGraph_t body = loop.conditional.phGraph_out[0];
  REQUIRE(cudaStreamBeginCaptureToGraph(policy.stream(), body, nullptr, nullptr, 0,
                                        cudaStreamCaptureModeGlobal) == cudaSuccess);
  thrand::reduce_into(policy, normals(), normals() + n, sum);
  count_down<<<1, 1, 0, policy.stream()>>>(loop.conditional.handle, sum.data(), total.data(),
                                           left.data());
  REQUIRE(cudaStreamEndCapture(policy.stream(), &body) == cudaSuccess);

  cudaGraphExec_t instance = nullptr;
  REQUIRE(cudaGraphInstantiate(&instance, outer) == cudaSuccess);
  cudaGraphDestroy(outer);
  // Had the scratch memory gone with the graph, this would get it.
  std::this_thread::sleep_for(50ms);
  uvector<float> next(256, policy);
  thrust::fill(policy, next.begin(), next.end(), 1.f);
  REQUIRE(cudaGraphLaunch(instance, policy.stream()) == cudaSuccess);
  CHECK(total.get() == 2 * thrust::reduce(exec(), normals(), normals() + n));
  CHECK(next.to_host() == std::vector(256, 1.f));
  cudaGraphExecDestroy(instance);
}

TEST_CASE("the vectors of a capture share memory in turn, and give it back with the graph") {
  const thrand::async_resource memory;
  const exec_policy policy{exec().stream(), memory};
  const auto fill = [&] {
    uvector<char> v(large, policy);
    thrust::fill_n(policy, v.begin(), 1, 0);
  };
  fill();
  exec().stream().synchronize();
  memory.trim();
  const std::size_t before = free_bytes();
  std::optional<cuda_graph> many{std::in_place, exec().stream(), [&] {
                                   for (int i = 0; i < 8; ++i) fill();
                                 }};
  many->replay();
  CHECK(free_bytes() + 2 * large > before);
  many.reset();
  CHECK(soon([&] {
    exec().stream().synchronize();
    memory.trim();
    return free_bytes() + large / 2 > before;
  }));
}
