// For the C programs, which are built for each library.
#include <thrand/c.h>

#include <stdlib.h>
#include <string.h>

#ifdef ON_GPU
#include <cuda_runtime_api.h>
#endif

#define SHAPE(...) ((const int64_t[]){__VA_ARGS__})
#define ARRAY(data, type, ...) \
  (&(thrand_array){data, type, sizeof SHAPE(__VA_ARGS__) / 8, SHAPE(__VA_ARGS__), NULL})

// A copy that both the host and the library can reach.
static void* shared_copy(const void* data, size_t bytes) {
#ifdef ON_GPU
  void* copy = NULL;
  cudaMallocManaged(&copy, bytes, cudaMemAttachGlobal);
#else
  void* copy = malloc(bytes);
#endif
  return memcpy(copy, data, bytes);
}
