// Several GPUs, on a machine that may have one. A second context stands for the second GPU, since
// CUDA keeps the streams and events of contexts apart in the same way.
#include <thrand/execution/fork_join.hpp>
#include <thrand/memory/uvector.hpp>

#include <cuda.h>
#include <doctest/doctest.h>

#include <future>
#include <optional>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" cudaError_t __wrap_cudaGetDeviceCount(int* count) {
  *count = 2;
  return cudaSuccess;
}

namespace {

template <class Function>
Function* driver(const char* name) {
  void* address = nullptr;
  REQUIRE(cudaGetDriverEntryPointByVersion(name, &address, 13000, cudaEnableDefault) ==
          cudaSuccess);
  return reinterpret_cast<Function*>(address);
}

CUcontext current_context() {
  CUcontext context = nullptr;
  driver<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent")(&context);
  return context;
}

}  // namespace

TEST_CASE("fork, join and events cross from one GPU to another") {
  const thrand::stream near;
  CUcontext other = nullptr;
  REQUIRE(driver<decltype(cuCtxCreate)>("cuCtxCreate")(&other, nullptr, 0, 0) == CUDA_SUCCESS);
  const thrand::stream far;
  REQUIRE(driver<decltype(cuCtxPopCurrent)>("cuCtxPopCurrent")(&other) == CUDA_SUCCESS);

  CUcontext before = current_context();
  CHECK_NOTHROW(thrand::fork(far, near));
  CHECK_NOTHROW(thrand::join(far, near, far));
  thrand::event reached{near};
  CHECK_NOTHROW(reached.record(far));
  CHECK_NOTHROW(reached.synchronize());
  CHECK(current_context() == before);
}

TEST_CASE("a thread that uses another's stream and vector makes no context of its own") {
  std::optional<thrand::stream> stream{std::in_place};
  std::optional<thrand::uvector<int>> v{std::in_place, 10, thrand::exec_policy{*stream}};
  const auto use = [&] {
    static_cast<void>(v->to_host());
    thrand::event{*stream}.synchronize();
    thrand::fork(*stream, *stream);
    stream->synchronize();
    stream.reset();
    v.reset();
    return current_context();
  };
  CHECK(std::async(std::launch::async, use).get() == nullptr);
}
