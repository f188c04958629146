#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <thrust/detail/config.h>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA && !defined(NVTX_DISABLE)
#include <nvtx3/nvToolsExt.h>

namespace thrand::detail::inline traced {

// An NVTX range in the domain "thrand", for as long as it lives on the host.
class trace_range {
 public:
  THRAND_HOST_DEVICE explicit trace_range([[maybe_unused]] const char* name) {
#ifndef __CUDA_ARCH__
    nvtxEventAttributes_t attributes{};
    attributes.version = NVTX_VERSION;
    attributes.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    attributes.messageType = NVTX_MESSAGE_TYPE_ASCII;
    attributes.message.ascii = name;
    nvtxDomainRangePushEx(domain(), &attributes);
#endif
  }

  trace_range(const trace_range&) = delete;
  trace_range& operator=(const trace_range&) = delete;

  THRAND_HOST_DEVICE ~trace_range() {
#ifndef __CUDA_ARCH__
    nvtxDomainRangePop(domain());
#endif
  }

 private:
  static nvtxDomainHandle_t domain() {
    static auto* const handle = nvtxDomainCreateA("thrand");
    return handle;
  }
};

}  // namespace thrand::detail::inline traced
#else
namespace thrand::detail::inline untraced {

struct trace_range {
  THRAND_DETAIL_INLINE explicit trace_range(const char* /*name*/) {}
};

}  // namespace thrand::detail::inline untraced
#endif
