#pragma once

#include <thrand/memory/async_resource.hpp>

#include <map>
#include <mutex>

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// thrand's own pool on the current GPU.
inline async_resource& default_pool() {
  struct pools {
    std::mutex mutex;
    std::map<int, async_resource> of_device;
  };
  // Never destroyed, since a vector may still be alive at exit.
  static auto* const all = new pools;
  const int device = detail::current_device();
  const std::scoped_lock lock{all->mutex};
  return all->of_device[device];
}

// What a policy allocates from, unless it is given a resource.
inline resource_ref default_resource() { return default_pool(); }

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
