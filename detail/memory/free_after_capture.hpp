#pragma once

#include <thrand/detail/runtime/deferred_frees.hpp>
#include <thrand/detail/runtime/stream_life.hpp>

#include <cstddef>
#include <memory>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// For a block that is freed while its stream is captured. Calls free_again() once the capture is
// over or, if the graph may use the block, once the graph is gone.
template <class Free>
void free_after_capture(const void* resource, native_stream stream, const void* address,
                        std::size_t bytes, Free free_again) noexcept {
  struct call : deferred_free {
    call(const void* owner, native_stream on, Free f)
        : deferred_free{owner, on, stream_life::lease(on)}, free{std::move(f)} {}
    void run() noexcept override { free(); }
    Free free;
  };
  try {
    const bool is_used = graph_may_use(stream, address, bytes);
    std::shared_ptr<deferred_free> due{new call{resource, stream, std::move(free_again)},
                                       deferred_frees::add};
    if (is_used) hold_for_graph(stream, std::move(due));
  } catch (...) {  // NOLINT(bugprone-empty-catch): CUDA has failed, and so will the capture
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
