#include "line_reader.hpp"

#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace programs {

line_reader::line_reader(const std::string& path)
    : path_{path},
      file_{path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose} {
  if (!file_) throw std::runtime_error{path + ": " + std::strerror(errno)};
}

bool line_reader::read_more() {
  constexpr int block = 1 << 16;
  held_.erase(0, at_);
  at_ = 0;
  const std::size_t kept = held_.size();
  held_.resize(kept + block);
  const int count = gzread(file_.get(), held_.data() + kept, block);
  // A file that is cut short shows only here: gzread gives what there is.
  int error = Z_OK;
  gzerror(file_.get(), &error);
  if (error != Z_OK) {
    throw std::runtime_error{path_ + ": " +
                             (error == Z_ERRNO       ? std::strerror(errno)
                              : error == Z_BUF_ERROR ? "the gzip data is cut short"
                                                     : "the gzip data is damaged")};
  }
  held_.resize(kept + count);
  return count != 0;
}

bool line_reader::next(std::string_view& line) {
  if (at_ == held_.size() && !read_more()) return false;
  if (follows_return_ && held_[at_] == '\n') ++at_;
  if (at_ == held_.size() && !read_more()) return false;
  ++number_;
  std::size_t length = 0;
  do {
    // The string's own null ends the search.
    length += std::strcspn(held_.c_str() + at_ + length, "\r\n");
  } while (at_ + length == held_.size() && read_more());
  if (at_ + length < held_.size() && held_[at_ + length] == '\0') {
    throw std::runtime_error{path_ + ':' + std::to_string(number_) +
                             ": this is not plain text: unpack the file, or save it as UTF-8"};
  }
  line = std::string_view{held_}.substr(at_, length);
  at_ += length;
  follows_return_ = held_[at_] == '\r';
  if (at_ < held_.size()) ++at_;
  // On any line, since files are joined.
  if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
  return true;
}

}  // namespace programs
