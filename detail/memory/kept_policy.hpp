#pragma once

#include <thrand/detail/runtime/stream_life.hpp>
#include <thrand/execution/exec_policy.hpp>

#include <memory>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A container's policy. It keeps the stream and the resource alive, if they are thrand's own.
struct kept_policy {
  explicit kept_policy(const exec_policy& policy)
      : exec{policy}, stream{stream_life::lease(policy.stream())}, resource{policy.resource()} {}

  exec_policy exec;
  std::shared_ptr<void> stream;
  kept_resource resource;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
