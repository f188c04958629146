// The handlers of JAX's foreign function interface. _jax.py describes what they are given.
#include "module.hpp"

#include <xla/ffi/api/ffi.h>

#include <algorithm>
#include <exception>
#include <utility>

namespace thrand::python {
namespace {

namespace ffi = xla::ffi;
using numbers = ffi::Span<const std::int64_t>;

// An array of 64-bit numbers may come as pairs of words, along one more axis.
const thrand_array* read_buffer(const ffi::AnyBuffer& buffer, std::int64_t type, bool is_in_pairs,
                                held_array& to) {
  const auto sizes = buffer.dimensions();
  to.set(buffer.untyped_data(), static_cast<int>(type), sizes.size() - (is_in_pairs ? 1 : 0),
         false);
  std::copy_n(sizes.begin(), to.rank, to.sizes);
  return &to;
}

ffi::Error handle(const library& (*load)(), const thrand_context& context, bool is_gpu,
                  const ffi::RemainingArgs& arrays, const ffi::AnyBuffer& out,
                  std::string_view name, numbers plan) try {
  enum form : std::uint8_t { as_number, as_array, as_pairs };
  const std::string ended{name};
  request call;
  call.name = ended;
  call.context = context;
  std::size_t next = 0;
  const auto next_array = [&] { return *arrays.get<ffi::AnyBuffer>(next++); };
  call.keys = thrand_many_keys(read_buffer(next_array(), THRAND_UINT32, false, call.key_array));
  read_buffer(out, plan[0], false, call.out);
  call.count = static_cast<std::int32_t>(plan[2]);
  const std::int64_t* rest = plan.begin() + 3;
  for (int i = 0; i < call.count; ++i, rest += 3) {
    thrand_parameter& p = call.parameters[i];
    p.type = static_cast<std::int32_t>(rest[1]);
    p.one.integer = rest[2];
    if (rest[0] != as_number)
      p.each = read_buffer(next_array(), p.type, rest[0] == as_pairs, call.parameter_arrays[i]);
  }
  call.shard = {rest, plan.end()};

  const library& on = load();
  const thrand_status status = call.run(on, is_gpu && plan[1] != 0, -1);
  if (status == THRAND_OK) return ffi::Error::Success();
  const bool is_input = status == THRAND_BAD_VALUE || status == THRAND_BAD_TYPE;
  return {is_input ? ffi::ErrorCode::kInvalidArgument : ffi::ErrorCode::kInternal,
          last_error_of(on)};
} catch (const std::exception& error) {
  return {ffi::ErrorCode::kInternal, error.what()};
}

ffi::Error on_cpu(ffi::RemainingArgs arrays, ffi::Result<ffi::AnyBuffer> out, std::string_view name,
                  numbers plan) {
  return handle(library::cpu, {}, false, arrays, *out, name, plan);
}

ffi::Error on_gpu(void* stream, ffi::ScratchAllocator scratch, ffi::RemainingArgs arrays,
                  ffi::Result<ffi::AnyBuffer> out, std::string_view name, numbers plan) {
  const auto allocate = [](void* user, std::size_t bytes) {
    return static_cast<ffi::ScratchAllocator*>(user)->Allocate(bytes, 16).value_or(nullptr);
  };
  return handle(library::gpu, {stream, allocate, nullptr, &scratch, 0}, true, arrays, *out, name,
                plan);
}

template <class Binding>
auto with_request(Binding&& start) {
  return std::forward<Binding>(start)
      .RemainingArgs()
      .template Ret<ffi::AnyBuffer>()
      .template Attr<std::string_view>("name")
      .template Attr<numbers>("plan");
}

// NOLINTBEGIN: XLA's code
XLA_FFI_DEFINE_HANDLER(cpu_handler, on_cpu, with_request(ffi::Ffi::Bind()));
XLA_FFI_DEFINE_HANDLER(
    gpu_handler, on_gpu,
    with_request(ffi::Ffi::Bind().Ctx<ffi::PlatformStream<void*>>().Ctx<ffi::ScratchAllocator>()));
// NOLINTEND

}  // namespace

void define_xla_handlers(nb::module_& module) {
  module.attr("xla_cpu") = nb::capsule{reinterpret_cast<void*>(cpu_handler)};
  module.attr("xla_gpu") = nb::capsule{reinterpret_cast<void*>(gpu_handler)};
}

}  // namespace thrand::python
