#pragma once

#include "support/support.hpp"

#include <map>

namespace test {

// A resource in the older spelling, which checks that each block comes back as it went out.
struct recorder {
  struct request {
    std::size_t bytes, alignment;
    thrand::stream_ref stream;
    bool operator==(const request&) const = default;
  };

  std::map<void*, request> live;
  std::vector<request> requests;

  void* allocate_async(std::size_t bytes, std::size_t alignment, thrand::stream_ref stream) {
    void* const address = thrand::default_resource().allocate(stream, bytes, alignment);
    requests.push_back(live[address] = {bytes, alignment, stream});
    return address;
  }

  void deallocate_async(void* address, std::size_t bytes, std::size_t alignment,
                        thrand::stream_ref stream) {
    CHECK((live.extract(address).mapped() == request{bytes, alignment, stream}));
    thrand::default_resource().deallocate(stream, address, bytes, alignment);
  }
};

struct recorded {
  thrand::stream stream;
  recorder resource;
  thrand::exec_policy policy{stream, resource};
};

}  // namespace test
