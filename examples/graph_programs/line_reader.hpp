// The lines of a file, which may be gzipped.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

// zlib's, whose header only the source file needs.
struct gzFile_s;  // NOLINT(readability-identifier-naming)

namespace programs {

// Lines may end in LF, CRLF or CR. The path "-" is standard input.
class line_reader {
 public:
  explicit line_reader(const std::string& path);

  // The line is valid until the next call. Throws if the file is damaged, or is not text.
  bool next(std::string_view& line);
  [[nodiscard]] std::int64_t number() const { return number_; }

 private:
  // Drops the lines already given and appends a block. Returns false at the end of the file.
  bool read_more();

  std::string path_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::string held_;
  std::size_t at_ = 0;
  bool follows_return_ = false;
  std::int64_t number_ = 0;
};

}  // namespace programs
