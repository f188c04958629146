// Takes the place of a profiler, through NVTX's static injection.
#include "support/cuda/profiler.hpp"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

namespace {

// A domain's handle is its name.
nvtxDomainHandle_t create_domain(const char* name) {
  return reinterpret_cast<nvtxDomainHandle_t>(const_cast<char*>(name));
}

thread_local std::string* heard = nullptr;

bool is_heard(nvtxDomainHandle_t domain) {
  return heard != nullptr && domain != nullptr &&
         reinterpret_cast<const char*>(domain) == std::string{"thrand"};
}

int push(nvtxDomainHandle_t domain, const nvtxEventAttributes_t* range) {
  if (is_heard(domain)) *heard += std::string{"["} + range->message.ascii;
  return 0;
}

int pop(nvtxDomainHandle_t domain) {
  if (is_heard(domain)) *heard += ']';
  return 0;
}

int attach(NvtxGetExportTableFunc_t tables) {
  NvtxFunctionTable slots = nullptr;
  unsigned size = 0;
  static_cast<const NvtxExportTableCallbacks*>(tables(NVTX_ETID_CALLBACKS))
      ->GetModuleFunctionTable(NVTX_CB_MODULE_CORE2, &slots, &size);
  *slots[NVTX_CBID_CORE2_DomainCreateA] = reinterpret_cast<NvtxFunctionPointer>(create_domain);
  *slots[NVTX_CBID_CORE2_DomainRangePushEx] = reinterpret_cast<NvtxFunctionPointer>(push);
  *slots[NVTX_CBID_CORE2_DomainRangePop] = reinterpret_cast<NvtxFunctionPointer>(pop);
  return 1;
}

}  // namespace

extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
NvtxInitializeInjectionNvtxFunc_t InitializeInjectionNvtx2_fnptr = attach;
}

std::string test::ranges_of(const std::function<void()>& work) {
  std::string ranges;
  heard = &ranges;
  work();
  heard = nullptr;
  return ranges;
}
