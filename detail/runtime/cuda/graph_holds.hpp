// Ties memory to the life of a graph that is being captured.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/cuda/capture.hpp>

#include <cuda_runtime_api.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

namespace thrand::detail {

// Null unless this very stream is captured.
inline cudaGraph_t graph_of(cudaStream_t stream) noexcept {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  cudaGraph_t graph = nullptr;
  ignore(cudaStreamGetCaptureInfo(stream, &capture, nullptr, &graph));
  return capture == cudaStreamCaptureStatusActive ? graph : nullptr;
}

struct graph_hold {
  std::shared_ptr<void> object;
  graph_hold* next = nullptr;

  // Those whose graphs are gone. CUDA says so on a thread that may not call CUDA.
  THRAND_DETAIL_PER_PROCESS static std::atomic<graph_hold*>& ended() {
    static std::atomic<graph_hold*> first = nullptr;
    return first;
  }

  static void end(void* self) {
    auto* const hold = static_cast<graph_hold*>(self);
    while (!ended().compare_exchange_weak(hold->next, hold)) {
    }
  }
};

// Keeps the object until the stream's graph, its clones and its instances are gone, and their work
// is done. A later release_graph_holds then drops it.
inline void hold_for_graph(cudaStream_t stream, std::shared_ptr<void> object) {
  cudaGraph_t graph = graph_of(stream);
  if (graph == nullptr) return;
  auto hold = std::make_unique<graph_hold>(graph_hold{std::move(object)});
  cudaUserObject_t handle = nullptr;
  check(
      cudaUserObjectCreate(&handle, hold.get(), graph_hold::end, 1, cudaUserObjectNoDestructorSync),
      "give memory to a graph");
  static_cast<void>(hold.release());  // NOLINT(bugprone-unused-return-value): CUDA has it
  check(cudaGraphRetainUserObject(graph, handle, 1, cudaGraphUserObjectMove),
        "give memory to a graph");
}

inline void release_graph_holds(cudaStream_t /*any*/) noexcept {
  if (graph_hold::ended().load(std::memory_order_relaxed) == nullptr) return;
  for (graph_hold* hold = graph_hold::ended().exchange(nullptr); hold != nullptr;) {
    delete std::exchange(hold, hold->next);
  }
}

// Looks for addresses of a block among the arguments of nodes. What it cannot read counts as one.
struct address_search {
  std::uintptr_t first;
  std::size_t bytes;

  [[nodiscard]] bool in_bytes(const void* arguments, std::size_t size) const {
    for (std::size_t at = 0; at + sizeof first <= size; at += sizeof first) {
      std::uintptr_t word = 0;
      std::memcpy(&word, static_cast<const char*>(arguments) + at, sizeof word);
      if (word - first <= bytes) return true;
    }
    return false;
  }

  template <class Parameters>
  bool in_copy(cudaGraphNode_t node, cudaError_t (*read)(cudaGraphNode_t, Parameters*)) const {
    Parameters all{};
    return fails(read(node, &all)) || in_bytes(&all, sizeof all);
  }

  [[nodiscard]] bool in_kernel(cudaGraphNode_t node) const {
    cudaKernelNodeParams kernel{};
    if (fails(cudaGraphKernelNodeGetParams(node, &kernel)) || kernel.extra != nullptr) return true;
    for (std::size_t i = 0, offset = 0, size = 0;; ++i) {
      const cudaError_t status = cudaFuncGetParamInfo(kernel.func, i, &offset, &size);
      if (fails(status)) return status != cudaErrorInvalidValue;
      if (in_bytes(kernel.kernelParams[i], size)) return true;
    }
  }

  [[nodiscard]] bool in_node(cudaGraphNode_t node) const {
    cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
    if (fails(cudaGraphNodeGetType(node, &type))) return true;
    if (type == cudaGraphNodeTypeKernel) return in_kernel(node);
    if (type == cudaGraphNodeTypeMemcpy) return in_copy(node, cudaGraphMemcpyNodeGetParams);
    if (type == cudaGraphNodeTypeMemset) return in_copy(node, cudaGraphMemsetNodeGetParams);
    return type != cudaGraphNodeTypeEmpty;
  }

  static bool fails(cudaError_t status) {
    ignore(status);
    return status != cudaSuccess;
  }
};

// Whether what has been captured from the stream so far was given an address in the block.
inline bool graph_may_use(cudaStream_t stream, const void* address, std::size_t bytes) {
  cudaGraph_t graph = graph_of(stream);
  if (graph == nullptr) return false;
  const relaxed_capture scope;
  const address_search search{reinterpret_cast<std::uintptr_t>(address), bytes};
  std::size_t count = 0;
  check(cudaGraphGetNodes(graph, nullptr, &count), "read a graph");
  std::vector<cudaGraphNode_t> nodes(count);
  if (count != 0) check(cudaGraphGetNodes(graph, nodes.data(), &count), "read a graph");
  // The latest are the likeliest.
  while (count != 0) {
    if (search.in_node(nodes[--count])) return true;
  }
  return false;
}

}  // namespace thrand::detail
