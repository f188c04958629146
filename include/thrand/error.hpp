/// @file
/// What thrand throws, besides std::invalid_argument for bad parameters.
#pragma once

#include <new>
#include <stdexcept>
#include <string>

namespace thrand {

/// A CUDA call failed. The message names the action and the cause.
class cuda_error : public std::runtime_error {
 public:
  cuda_error(const std::string& message, int code) : std::runtime_error{message}, code_{code} {}

  /// The cudaError_t.
  [[nodiscard]] int code() const noexcept { return code_; }

 private:
  int code_;
};

/// A std::bad_alloc that says what was asked for.
class out_of_memory : public std::bad_alloc {
 public:
  // NOLINTNEXTLINE(bugprone-throw-keyword-missing)
  explicit out_of_memory(const std::string& message) : message_{message} {}

  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  // a string that copies without throwing
};

}  // namespace thrand
