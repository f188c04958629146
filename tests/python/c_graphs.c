// Runs out of memory at each allocation of the calls on graphs in turn, and prints what is amiss.
#define _POSIX_C_SOURCE 200112L
#include "c_support.h"

#include <stdio.h>

static int live, allowed;

static void* allocate(void* user, size_t bytes) {
  void* address = user;
  if (allowed-- <= 0) return NULL;
  ++live;
#ifdef ON_GPU
  cudaMalloc(&address, bytes);
  return address;
#else
  return posix_memalign(&address, 256, bytes) == 0 ? address : NULL;
#endif
}

static void release(void* user, void* address) {
  (void)user;
  --live;
#ifdef ON_GPU
  cudaFree(address);
#else
  free(address);
#endif
}

#define TRY_UNTIL_OK(results, call)                                      \
  for (int most = 0, before = live;; ++most) {                           \
    allowed = most;                                                      \
    const thrand_status status = call;                                   \
    if (live - before != (status == THRAND_OK ? (results) : 0))          \
      printf("%s leaves %d blocks of %d\n", #call, live - before, most); \
    if (status == THRAND_OUT_OF_MEMORY) continue;                        \
    if (status != THRAND_OK) puts(thrand_last_error());                  \
    break;                                                               \
  }

int main(void) {
  const thrand_context context = {NULL, allocate, release, NULL, 0};
  const int32_t ends[] = {0, 1, 2, 0, 1}, fanouts[] = {2, 2};
  int32_t* const ids = shared_copy(ends, sizeof ends);
  const thrand_array *from = ARRAY(ids, THRAND_INT32, 4), *to = ARRAY(ids + 1, THRAND_INT32, 4);
  const thrand_array* const one = ARRAY(ids, THRAND_INT32, 1);
  const thrand_edges edges = {5, from, to, NULL, from, NULL, 1};
  const thrand_neighbor_options options = {.fanouts = fanouts, .hops = 2, .times = one};
  const thrand_links links = {
      .sources = one, .targets = ARRAY(ids + 2, THRAND_INT32, 1), .negatives = 1};
  const thrand_key key = {1, 2};
  thrand_graph graph = {0};
  thrand_batch batch[2];

  if (thrand_sample_neighbors(&context, key, &graph, one, &options, batch) != THRAND_BAD_VALUE)
    puts("a graph that was not built is taken");
  if (thrand_build_graph(NULL, &edges, &graph) != THRAND_BAD_VALUE) puts("no context is taken");
  TRY_UNTIL_OK(1, thrand_build_graph(&context, &edges, &graph))
  TRY_UNTIL_OK(8, thrand_sample_neighbors(&context, key, &graph, one, &options, batch))
  TRY_UNTIL_OK(8, thrand_sample_links(&context, key, &graph, &links, &options, batch))
  TRY_UNTIL_OK(10, thrand_sample_blocks(&context, key, &graph, one, &options, batch))
  return 0;
}
