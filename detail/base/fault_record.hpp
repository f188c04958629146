// A fault on its way from the code that found it to the wait that throws it.
#pragma once

#include <thrand/detail/base/standard.hpp>

namespace thrand::detail {

enum class fault_kind : std::uint8_t { none, bad_input, overflow };

// It holds the fault of the earliest launch, and of those the one with the lowest index.
struct fault_record {
  static constexpr int most_characters = 230;

  // A word on the host that is set once there is a fault, so that a wait need read nothing else.
  std::uint32_t* flag;
  std::uint64_t launch;
  std::int64_t index;
  fault_kind kind;
  char message[most_characters + 1];
};

// Where the faults of one launch go.
struct fault_route {
  fault_record* record = nullptr;
  std::uint64_t launch = 0;
};

}  // namespace thrand::detail
