#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace programs {

// Standard output, or a file that appears only when it is whole. Until then, one of the same name
// stays as it was.
class output {
 public:
  explicit output(const std::string& path);
  output(const output&) = delete;
  output& operator=(const output&) = delete;
  ~output();

  // Writes a field, and the separator or line end after it.
  void put(std::string_view text, char after) {
    (held_ += text) += after;
    if (held_.size() >= 1 << 16) flush();
  }

  void finish();

 private:
  void flush();
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path destination_;
  std::FILE* file_ = stdout;
  std::string held_;
};

}  // namespace programs
