#pragma once

#include <thrand/execution/stream_ref.hpp>

#include <doctest/doctest.h>

#include <cstddef>

namespace test {

// The work that `enqueue` gives to a stream, captured in the strictest mode.
class cuda_graph {
 public:
  template <class Enqueue>
  cuda_graph(thrand::stream_ref stream, const Enqueue& enqueue) : stream_{stream} {
    REQUIRE(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    enqueue();
    REQUIRE(cudaStreamEndCapture(stream, &graph_) == cudaSuccess);
    REQUIRE(cudaGraphInstantiate(&executable_, graph_) == cudaSuccess);
  }

  cuda_graph(const cuda_graph&) = delete;
  cuda_graph& operator=(const cuda_graph&) = delete;

  ~cuda_graph() {
    cudaGraphExecDestroy(executable_);
    cudaGraphDestroy(graph_);
  }

  void replay() const { replay(stream_); }
  void replay(cudaStream_t on) const { REQUIRE(cudaGraphLaunch(executable_, on) == cudaSuccess); }

  [[nodiscard]] cudaGraph_t get() const { return graph_; }

  [[nodiscard]] std::size_t operations() const {
    std::size_t nodes = 0;
    REQUIRE(cudaGraphGetNodes(graph_, nullptr, &nodes) == cudaSuccess);
    return nodes;
  }

 private:
  cudaStream_t stream_;
  cudaGraph_t graph_ = nullptr;
  cudaGraphExec_t executable_ = nullptr;
};

}  // namespace test
