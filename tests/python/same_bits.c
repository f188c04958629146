// Writes the cases of test_same_bits.py through the C interface.
#include "c_support.h"

#include <stdio.h>

static void* out;

static void write(thrand_status status, size_t bytes) {
  if (status != THRAND_OK || thrand_wait(NULL, -1) != THRAND_OK) {
    fputs(thrand_last_error(), stderr);
    exit(1);
  }
  fwrite(out, 1, bytes, stdout);
}

int main(void) {
  const thrand_key start = thrand_fold_in_text((thrand_key){42, 0}, "layer", 5);
  const thrand_key key = thrand_split(thrand_fold_in(start, 3), 1);
  const thrand_keys one = thrand_one_key(key);
  void* const x = shared_copy((float[]){0.5f, 1, 2, 4, 8, 50}, 24);
  void* const keys =
      shared_copy((thrand_key[]){thrand_fold_in(key, 7), thrand_fold_in(key, 9)}, 32);
  out = shared_copy((float[1000]){0}, 4000);

  const thrand_parameter normal[] = {thrand_real(1), thrand_integer(2)};
  write(thrand_fill(NULL, one, "normal", normal, 2, NULL, ARRAY(out, THRAND_FLOAT32, 1000)), 4000);
  const thrand_parameter gamma[] = {thrand_real(2.5), thrand_real(1)};
  const thrand_shard shard = {2, SHAPE(40, 50), SHAPE(7, 9)};
  write(thrand_fill(NULL, one, "gamma", gamma, 2, &shard, ARRAY(out, THRAND_FLOAT64, 2, 3)), 48);
  const thrand_parameter means = thrand_each(ARRAY(x, THRAND_FLOAT32, 6));
  write(thrand_fill(NULL, one, "poisson", &means, 1, NULL, ARRAY(out, THRAND_INT32, 4, 6)), 96);
  const thrand_parameter ends[] = {thrand_integer(-3), thrand_integer(1000)};
  write(thrand_fill(NULL, thrand_many_keys(ARRAY(keys, THRAND_UINT32, 2, 4)), "uniform_int", ends,
                    2, NULL, ARRAY(out, THRAND_INT32, 2, 33)),
        264);
  write(thrand_categorical(NULL, one, ARRAY(x, THRAND_FLOAT32, 2, 3), 30,
                           ARRAY(out, THRAND_INT32, 2)),
        8);
  write(thrand_permutation(NULL, one, 100, ARRAY(out, THRAND_INT32, 100)), 400);
  const thrand_array* const weights = ARRAY(x, THRAND_FLOAT32, 6);
  write(thrand_weighted_sample(NULL, one, weights, 0, ARRAY(out, THRAND_INT32, 5)), 20);
  write(thrand_weighted_sample(NULL, one, weights, 1, ARRAY(out, THRAND_INT32, 50)), 200);
  write(thrand_sobol(NULL, one, THRAND_LINEAR, 5, ARRAY(out, THRAND_FLOAT32, 10, 7)), 280);
  write(thrand_sobol(NULL, one, THRAND_NESTED, 0, ARRAY(out, THRAND_FLOAT64, 10, 7)), 560);
  return 0;
}
