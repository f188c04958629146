#pragma once

#include <thrand/execution/fork_join.hpp>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// Lets `work`, on the stream `user`, touch memory that follows the stream `owner`: it runs after
// the owner's earlier work and before its later work. A graph cannot be ordered with a stream
// outside it, so there the order is up to whoever launches the graph.
template <class Work>
void borrow(stream_ref owner, stream_ref user, const Work& work) {
  const bool apart = owner != user && capture_id(owner) == capture_id(user);
  if (apart) thrand::fork(owner, user);
  work();
  if (apart) thrand::join(owner, user);
}

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
