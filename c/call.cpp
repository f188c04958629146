#include "call.hpp"

#include <thrand/error.hpp>

#include <algorithm>
#include <cstdio>
#include <new>

namespace thrand::c {
namespace {

// Of a fixed size, so that reporting a lack of memory takes none.
thread_local char last_error[512];

thrand_status keep(thrand_status status, const char* text) {
  static_cast<void>(std::snprintf(last_error, sizeof last_error, "%s", text));
  return status;
}

stream_ref stream_of(const thrand_context* context) {
  if (detail::host_is_device || context == nullptr) return {};
  return static_cast<detail::native_stream>(context->stream);
}

// An input that was not given has no type.
void require_data(const tensor& out, std::initializer_list<const tensor*> inputs) {
  const auto check = [](const tensor* array) {
    if (array->type != 0 && array->size() != 0 && array->data == nullptr)
      throw std::invalid_argument{std::string{"thrand: the data of "} + array->name + " is null"};
  };
  check(&out);
  std::ranges::for_each(inputs, check);
}

#ifdef __CUDACC__

// The GPU that holds an array, or -1 for pinned and managed memory, which all of them reach. Unlike
// the runtime, the driver says so without making a context.
int gpu_of(const tensor& array, cudaStream_t stream) {
  static const auto ask = [] {
    detail::count_devices();  // throws if there is none
    return reinterpret_cast<decltype(&cuPointerGetAttributes)>(
        detail::gpu::driver_function("cuPointerGetAttributes"));
  }();
  unsigned kind = 0;
  unsigned is_managed = 0;
  int gpu = -1;
  CUpointer_attribute questions[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                     CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                     CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
  void* answers[] = {&kind, &is_managed, &gpu};
  ask(3, questions, answers, reinterpret_cast<CUdeviceptr>(array.data));
  // What a graph allocates is not there until it runs.
  if (kind == 0 && !detail::is_capturing(stream)) {
    throw std::invalid_argument{std::string{"thrand: "} + array.name +
                                " must be in memory that the GPU can reach"};
  }
  return kind == CU_MEMORYTYPE_DEVICE && is_managed == 0 ? gpu : -1;
}

int common_gpu(const tensor& out, std::initializer_list<const tensor*> inputs, stream_ref stream) {
  const int found = out.size() != 0 ? gpu_of(out, stream) : -1;
  const int gpu = found >= 0 ? found : detail::current_device();
  for (const tensor* input : inputs) {
    if (input->data == nullptr || input->size() == 0) continue;
    if (const int other = gpu_of(*input, stream); other >= 0 && other != gpu) {
      throw std::invalid_argument{std::string{"thrand: "} + input->name +
                                  " must be on the same GPU as the output"};
    }
  }
  return gpu;
}

#endif

int device_of(const tensor& out, std::initializer_list<const tensor*> inputs,
              [[maybe_unused]] stream_ref stream) {
  require_data(out, inputs);
#ifdef __CUDACC__
  return common_gpu(out, inputs, stream);
#else
  return 0;
#endif
}

}  // namespace

thrand_status report() noexcept {
  try {
    throw;
  } catch (const type_error& error) {
    return keep(THRAND_BAD_TYPE, error.what());
  } catch (const std::logic_error& error) {
    return keep(THRAND_BAD_VALUE, error.what());
  } catch (const std::bad_alloc& error) {
    return keep(THRAND_OUT_OF_MEMORY, error.what());
  } catch (const std::exception& error) {
    return keep(THRAND_FAILURE, error.what());
  } catch (...) {
    return keep(THRAND_FAILURE, "thrand: a function of the context threw an exception");
  }
}

void* lent_memory::allocate(stream_ref stream, std::size_t bytes, std::size_t alignment) const {
  if (context.allocate == nullptr) return default_resource().allocate(stream, bytes, alignment);
  if (void* const address = context.allocate(context.user, bytes)) return address;
  throw out_of_memory{"thrand: cannot get " + std::to_string(bytes) + " bytes of scratch memory"};
}

void lent_memory::deallocate(stream_ref stream, void* address, std::size_t bytes,
                             std::size_t alignment) const {
  if (context.allocate == nullptr) {
    default_resource().deallocate(stream, address, bytes, alignment);
  } else if (context.release != nullptr && std::ranges::count(kept, address) == 0) {
    context.release(context.user, address);
  }
}

call::call(const thrand_context* context, const tensor& out,
           std::initializer_list<const tensor*> inputs)
    : memory_{context != nullptr ? *context : thrand_context{}},
      device_{device_of(out, inputs, stream_of(context))},
      exec_{stream_of(context), memory_} {
#ifdef _OPENMP
  // Waking other threads would take longer than the work.
  int64 work = out.size();
  for (const tensor* input : inputs) work += input->size();
  threads_ = omp_get_max_threads();
  if (work < 1 << 14) omp_set_num_threads(1);
#endif
}

call::~call() {
#ifdef _OPENMP
  omp_set_num_threads(threads_);
#endif
}

}  // namespace thrand::c

namespace c = thrand::c;

int32_t thrand_version() { return THRAND_C_VERSION; }

const char* thrand_last_error() { return c::last_error; }

thrand_status thrand_wait(const thrand_context* context, int32_t gpu) {
  return c::guarded([&] {
    namespace detail = thrand::detail;
    detail::require(detail::host_is_device || (gpu >= -1 && gpu < detail::count_devices()),
                    "thrand: there is no GPU with that number");
    const detail::device_scope scope{gpu >= 0 ? gpu : detail::current_device()};
    const thrand::stream_ref stream = c::stream_of(context);
    if (!detail::is_capturing(stream.get())) stream.synchronize();
  });
}
