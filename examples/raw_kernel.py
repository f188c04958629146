"""Draws inside a CuPy RawKernel, and finds the same numbers in NumPy."""

import sys

import cupy
import numpy as np

import thrand

SOURCE = r"""
#include <thrand/device.hpp>

extern "C" __global__ void walk(const thrand::key* key, float* start, float* end, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = thrand::make_random_iterator(key->fold_in("start"), thrand::uniform<float>{})[i];
  start[i] = x;
  auto step = thrand::draws(key->fold_in("steps"), thrand::normal<float>{0, 0.1f}, i);
  for (int t = 0; t < 100; ++t) x += step();
  end[i] = x;
}
"""

walk = cupy.RawKernel(SOURCE, "walk", options=("-std=c++20", f"-I{thrand.get_include()}"))

key, n = thrand.Key(42), 1 << 20
start, end = cupy.empty((2, n), cupy.float32)
walk((n // 256,), (256,), (cupy.asarray(np.asarray(key)), start, end, np.int32(n)))

is_same = np.array_equal(start.get(), thrand.uniform(key.fold_in("start"), n))
print(f"the walks spread by {float((end - start).std()):.4f}; NumPy has the same starts: {is_same}")
sys.exit(not is_same)
