// How device code, however deep in a functor, finds a fault record and writes it.
//
// The library's kernels leave their stream's record in dynamic shared memory. Other kernels have no
// such note, and use the record of their source file. Static shared memory would be charged to
// them.
#pragma once

#include <thrand/detail/base/cuda/modules.hpp>
#include <thrand/detail/base/fault_record.hpp>

#include <cuda_runtime.h>

#include <cstdint>

namespace thrand::detail {

// NOLINTBEGIN(misc-use-anonymous-namespace): each source file needs its own
static __device__ fault_record module_record;
static __device__ int module_lock;

static fault_record* find_module_record() {
  void* address = nullptr;
  if (cudaGetSymbolAddress(&address, module_record) != cudaSuccess) {
    static_cast<void>(cudaGetLastError());
  }
  return static_cast<fault_record*>(address);
}

static gpu_module this_module{find_module_record};
// NOLINTEND(misc-use-anonymous-namespace)

// Its size and its seal tell it from whatever another kernel keeps there.
struct route_note {
  fault_route route;
  std::uint64_t seal;

  __device__ __forceinline__ static std::uint64_t seal_of(const fault_route& route) {
    return reinterpret_cast<std::uintptr_t>(route.record) ^ route.launch ^ 0x74687261'6e642121;
  }

  __device__ __forceinline__ static route_note& of_block() {
    extern __shared__ std::uint64_t thrand_route_note[];
    return *reinterpret_cast<route_note*>(thrand_route_note);
  }
};

// All threads of a block call it first.
__device__ __forceinline__ void follow(const fault_route& route) {
  if (threadIdx.x == 0) route_note::of_block() = {route, route_note::seal_of(route)};
  __syncthreads();
}

__device__ __forceinline__ fault_route route_of_kernel() {
  std::uint32_t bytes = 0;
  std::uint64_t grid = 0;
#ifdef __CUDA_ARCH__
  asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
  asm("mov.u64 %0, %%gridid;" : "=l"(grid));
#endif
  if (bytes == sizeof(route_note)) {
    const route_note note = route_note::of_block();
    if (note.seal == route_note::seal_of(note.route) && note.route.record != nullptr) {
      return note.route;
    }
  }
  return {&module_record, grid};
}

// Any number of threads may call it at once. The lock is in device memory, since a record may be on
// the host. One file's lock is enough, since the kernels of a stream run one by one.
__device__ __attribute__((noinline, cold)) inline void record_fault(const char* message,
                                                                    std::int64_t index,
                                                                    fault_kind kind) {
  const fault_route route = route_of_kernel();
  volatile fault_record& record = *route.record;
  // An unknown index comes last.
  const auto comes_first = [&] {
    return record.kind == fault_kind::none ||
           (record.launch == route.launch &&
            static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(record.index));
  };
  while (comes_first()) {
    if (atomicCAS(&module_lock, 0, 1) != 0) {
      __nanosleep(20'000);
      continue;
    }
    __threadfence_system();
    if (comes_first()) {
      int length = 0;
      THRAND_DETAIL_NO_UNROLL
      for (; length < fault_record::most_characters && message[length] != 0; ++length) {
        record.message[length] = message[length];
      }
      record.message[length] = 0;
      record.launch = route.launch;
      record.index = index;
      __threadfence_system();
      record.kind = kind;
      __threadfence_system();
      if (volatile std::uint32_t* const flag = record.flag) *flag = 1;
    }
    atomicExch(&module_lock, 0);
    return;
  }
}

}  // namespace thrand::detail
