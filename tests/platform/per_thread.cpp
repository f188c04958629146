#include "per_thread.hpp"

thrand::exec_policy test::per_thread_policy() { return {}; }

bool test::is_per_thread(const thrand::exec_policy& exec) {
  return exec.stream() == thrand::stream_ref{} && exec.stream() == cudaStream_t{};
}
