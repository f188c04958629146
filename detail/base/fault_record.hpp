// A fault on its way from the code that found it to the wait that throws it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace thrand::detail {

enum class fault_kind : std::uint8_t { none, bad_input, overflow };

// "{}" in the message stands for the index. Without that, an index names an element.
inline std::string describe_fault(std::string message, std::int64_t index) {
  if (const auto at = message.find("{}"); at != std::string::npos) {
    return message.replace(at, 2, std::to_string(index));
  }
  return index < 0 ? message : message + ", at element " + std::to_string(index);
}

[[noreturn]] inline void throw_fault(fault_kind kind, const std::string& text) {
  if (kind == fault_kind::overflow) throw std::overflow_error{text};
  throw std::invalid_argument{text};
}

// It holds the fault of the earliest launch, and of those the one with the lowest index.
struct fault_record {
  static constexpr int most_characters = 230;

  // A word on the host that is set once there is a fault, so that a wait need read nothing else.
  std::uint32_t* bell;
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
