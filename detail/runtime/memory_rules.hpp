// What the memory of every back end has in common.
#pragma once

#include <thrand/error.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace thrand {

// That of cudaMalloc, which CUB counts on.
inline constexpr std::size_t default_alignment = 256;

namespace detail {

enum class memory_kind : std::uint8_t { device, pinned, managed };

// The bytes from an address to the next multiple of a power of two.
inline std::size_t padding(const void* address, std::size_t alignment) {
  return (0 - reinterpret_cast<std::uintptr_t>(address)) & (alignment - 1);
}

// The most padding that an address at the default alignment can need.
inline std::size_t slack(std::size_t alignment) {
  return alignment > default_alignment ? alignment - default_alignment : 0;
}

[[noreturn]] inline void throw_out_of_memory(std::size_t bytes, const std::string& cause) {
  throw out_of_memory{"thrand: cannot allocate " + std::to_string(bytes) + " bytes: " + cause};
}

[[noreturn]] inline void throw_in_capture(const std::string& resource) {
  throw std::logic_error{"thrand: " + resource +
                         " cannot allocate while its stream is captured into a graph: allocate "
                         "beforehand, or use async_resource or arena_resource"};
}

}  // namespace detail
}  // namespace thrand
