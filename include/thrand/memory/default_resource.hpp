#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/mutex.hpp>
#include <thrand/memory/async_resource.hpp>
#include <thrand/memory/resource_ref.hpp>

#include <mutex>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A list with a node for each GPU in use. A std::map would cost every program more to compile.
THRAND_DETAIL_ON_USE
struct device_defaults {
  int device;
  device_defaults* next;
  async_resource pool{caching::on};
  kept_resource resource{pool};
};

struct all_defaults {
  backend_mutex mutex;
  device_defaults<>* first = nullptr;

  // Never destroyed, since a vector may still be alive at exit.
  THRAND_DETAIL_PER_PROCESS static all_defaults& shared() {
    static auto* const instance = new all_defaults;
    return *instance;
  }
};

// Calls use(defaults) for the current GPU, under a lock.
template <class Use>
auto with_defaults(const Use& use) {
  const int device = current_device();
  all_defaults& all = all_defaults::shared();
  const std::scoped_lock lock{all.mutex};
  auto* mine = all.first;
  while (mine != nullptr && mine->device != device) mine = mine->next;
  if (mine == nullptr) mine = all.first = new device_defaults<>{device, all.first};
  return use(*mine);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// thrand's own pool on the current GPU. Unlike other async_resources, it keeps up to 64 MiB of
/// freed blocks in a cache, and hands them out again without a call to the driver. trim() leaves
/// those of a stream that is busy.
THRAND_DETAIL_ON_USE
async_resource& default_pool() {
  return *detail::with_defaults([](auto& mine) { return &mine.pool; });
}

/// What a policy made on the current GPU allocates from, unless it is given a resource. At first it
/// is default_pool().
THRAND_DETAIL_ON_USE
resource_ref default_resource() {
  return detail::with_defaults([](auto& mine) { return *mine.resource; });
}

/// Replaces it for the current GPU, and returns the one before. Policies and containers that exist
/// keep theirs. One of thrand's resources is kept alive while it is the default.
THRAND_DETAIL_ON_USE
resource_ref set_default_resource(resource_ref resource) {
  const detail::kept_resource next{resource};
  return *detail::with_defaults([&](auto& mine) { return std::exchange(mine.resource, next); });
}

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
