// Files compiled with and without a default stream for each thread, in one program.
#include "per_thread.hpp"

#include <doctest/doctest.h>

namespace {

unsigned long long id_of(cudaStream_t stream) {
  unsigned long long id = 0;
  REQUIRE(cudaStreamGetId(stream, &id) == cudaSuccess);
  return id;
}

}  // namespace

TEST_CASE("a default policy means the stream of the file that made it, in every file") {
  const thrand::exec_policy here, there = test::per_thread_policy();
  CHECK(id_of(here.stream()) == id_of(cudaStreamLegacy));
  CHECK(id_of(there.stream()) == id_of(cudaStreamPerThread));
  CHECK(test::is_per_thread(there));
  CHECK_FALSE(test::is_per_thread(here));
}
