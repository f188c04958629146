#include "output.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <stdexcept>

namespace programs {
namespace {

// The file being written, where a signal handler can find it.
std::string partial;

void give_up(int signal) {
  unlink(partial.c_str());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

output::output(const std::string& path)
    : name_{path.empty() || path == "-" || path == "/dev/stdout" ? "standard output" : path} {
  namespace fs = std::filesystem;
  if (name_ != path) return;
  const fs::file_status present = fs::status(path);
  // A device or a pipe cannot be replaced.
  if (fs::exists(present) && !fs::is_regular_file(present)) {
    file_ = std::fopen(path.c_str(), "w");
    if (file_ == nullptr) fail();
    return;
  }
  if (fs::exists(present) && access(path.c_str(), W_OK) != 0) fail();
  destination_ = fs::weakly_canonical(path);
  partial = destination_.string() + ".partial-" + std::to_string(getpid());
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
    if (std::signal(signal, give_up) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  file_ = std::fopen(partial.c_str(), "wx");
  if (file_ == nullptr) fail();
  std::error_code unsupported;
  if (fs::exists(present)) fs::permissions(partial, present.permissions(), unsupported);
}

output::~output() {
  if (file_ != stdout) std::fclose(file_);
  if (!destination_.empty()) unlink(partial.c_str());
}

void output::finish() {
  flush();
  if (destination_.empty()) return;
  if (fsync(fileno(file_)) != 0 || std::rename(partial.c_str(), destination_.c_str()) != 0) fail();
}

void output::flush() {
  if (std::fwrite(held_.data(), 1, held_.size(), file_) != held_.size() || std::fflush(file_) != 0)
    fail();
  held_.clear();
}

void output::fail() const {
  throw std::runtime_error{"cannot write " + name_ + ": " + std::strerror(errno)};
}

}  // namespace programs
