#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>

namespace programs {

// One stage of a program's work, as told on standard error.
class progress {
 public:
  // Prints at most a line every two seconds.
  void update(std::int64_t done, const char* what) {
    if (seconds() < next_) return;
    next_ = seconds() + interval;
    report(std::to_string(done) + ' ' + what + " so far");
  }

  void report(const std::string& text) const {
    std::fprintf(stderr, "%s (%.3f s)\n", text.c_str(), seconds());
  }

 private:
  static constexpr double interval = 2;
  using clock = std::chrono::steady_clock;

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>{clock::now() - start_}.count();
  }

  clock::time_point start_ = clock::now();
  double next_ = interval;
};

}  // namespace programs
