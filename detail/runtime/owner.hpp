// What a call tells the containers that it is given, so that they can order it with their streams.
#pragma once

#include <cstdint>

namespace thrand::detail {

enum class use : std::uint8_t { read, write };

// The part of a container that its views know. It stays put when the container is moved. The stream
// is a back end's handle.
class owner {
 public:
  // Returns whether `after` must follow.
  virtual bool before(void* stream, use how) = 0;
  virtual void after(void* stream, use how) noexcept = 0;

 protected:
  ~owner() = default;
};

}  // namespace thrand::detail
