#pragma once

#include <thrand/detail/backend.hpp>

#include <string>

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// Where work under exec_policy runs, for people to read: "GPU (CUDA, NVIDIA H200)".
inline std::string backend_name() { return detail::describe_backend(); }

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
