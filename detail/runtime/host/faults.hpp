// The CPU throws most faults at once. Its registry holds those that a call left in a status.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/fault_registry.hpp>
#include <thrand/detail/runtime/host/fork_safe_mutex.hpp>

#include <cstddef>
#include <cstdint>
#include <new>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// Never destroyed, so that destructors of other statics can still wait.
THRAND_DETAIL_PER_PROCESS inline fault_registry<fork_safe_mutex>& registry_of(
    native_stream /*stream*/) {
  static auto* const registry =
      new fault_registry<fork_safe_mutex>{[](std::size_t n) { return ::operator new(n); }};
  return *registry;
}

inline std::uintptr_t name_of(native_stream stream) {
  return reinterpret_cast<std::uintptr_t>(stream);
}

inline void collect_faults(native_stream /*stream*/) {}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
