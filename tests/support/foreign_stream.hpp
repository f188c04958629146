#pragma once

#include <thrand/execution/event.hpp>

namespace test {

// A stream whose end thrand does not see.
struct foreign_stream {
  thrand::detail::owned<thrand::detail::native_stream> handle{thrand::detail::create_stream()};
  [[nodiscard]] thrand::detail::native_stream get() const { return handle.get(); }
};

}  // namespace test
