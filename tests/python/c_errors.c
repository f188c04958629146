// Prints each call that does not end as it should.
#include "c_support.h"

#include <stdio.h>

#define EXPECT(status, cause, call) expect(status, cause, call, #call)

static void expect(thrand_status wanted, const char* cause, thrand_status found, const char* call) {
  if (found == THRAND_OK) found = thrand_wait(NULL, -1);
  if (found == wanted && strstr(thrand_last_error(), cause) != NULL) return;
  printf("%s gave %d: %s\n", call, (int)found, thrand_last_error());
}

static void* no_memory(void* calls, size_t bytes) {
  *(size_t*)calls += bytes;
  return NULL;
}

static thrand_status bits_to(const thrand_array* out) {
  return thrand_fill(NULL, thrand_one_key((thrand_key){1, 2}), "bits", NULL, 0, NULL, out);
}

int main(void) {
  const thrand_keys key = thrand_one_key((thrand_key){1, 2});
  float start[4] = {1, -1, 1, 1};
  float* const x = shared_copy(start, sizeof start);
  void* const room = shared_copy(start, sizeof start);
  const thrand_array* const out = ARRAY(room, THRAND_INT32, 4);
  const thrand_parameter one = thrand_real(1);
  const thrand_parameter each = thrand_each(ARRAY(x, THRAND_FLOAT32, 4));
  const thrand_status bad = THRAND_BAD_VALUE;

  if (thrand_version() != THRAND_C_VERSION) puts("the version differs");
  EXPECT(bad, "must not be null", bits_to(NULL));
  EXPECT(bad, "is null", bits_to(ARRAY(NULL, THRAND_INT32, 4)));
  EXPECT(THRAND_OK, "", bits_to(ARRAY(NULL, THRAND_INT32, 4, 0)));
  EXPECT(bad, "negative", bits_to(ARRAY(room, THRAND_INT32, -4)));
  EXPECT(bad, "2^56", bits_to(ARRAY(room, THRAND_INT32, 1LL << 32, 1LL << 32)));
  EXPECT(bad, "2^56", bits_to(&(thrand_array){room, THRAND_INT32, 1, SHAPE(2), SHAPE(INT64_MIN)}));
  EXPECT(bad, "must have a shape", bits_to(&(thrand_array){room, THRAND_INT32, 1, NULL, NULL}));
  EXPECT(THRAND_BAD_TYPE, "type code 0", bits_to(ARRAY(room, 0, 4)));
  EXPECT(bad, "no family named 'Poisson'", thrand_fill(NULL, key, "Poisson", &one, 1, NULL, out));
  EXPECT(bad, "must not be null", thrand_fill(NULL, key, NULL, &one, 1, NULL, out));
  EXPECT(bad, "must not be null", thrand_fill(NULL, key, "poisson", NULL, 1, NULL, out));
  EXPECT(bad, "takes 1 parameters", thrand_fill(NULL, key, "poisson", &one, 9, NULL, out));
  EXPECT(bad, "at element 1", thrand_fill(NULL, key, "poisson", &each, 1, NULL, out));
  EXPECT(THRAND_OK, "", thrand_fill(NULL, key, "poisson", &one, 1, NULL, out));
  EXPECT(bad, "no such scramble", thrand_sobol(NULL, key, 3, 0, ARRAY(room, THRAND_FLOAT32, 2, 2)));
  EXPECT(bad, "weight 1 is negative", thrand_weighted_sample(NULL, key, each.each, 0, out));

  size_t asked = 0;
  const thrand_context poor = {NULL, no_memory, NULL, &asked, 0};
  EXPECT(THRAND_OUT_OF_MEMORY, "scratch", thrand_weighted_sample(&poor, key, each.each, 0, out));
  if (asked == 0) puts("the caller's memory was not asked for");
  const thrand_context dry = {NULL, NULL, NULL, NULL, 1};
  EXPECT(THRAND_OK, "", thrand_permutation(&dry, key, 4, ARRAY(NULL, THRAND_INT32, 4)));
  EXPECT(bad, "above n", thrand_permutation(&dry, key, 3, ARRAY(NULL, THRAND_INT32, 4)));

  char text[THRAND_KEY_TEXT_SIZE];
  thrand_key read = {0, 0};
  EXPECT(THRAND_OK, "", thrand_save_key((thrand_key){UINT64_MAX, UINT64_MAX}, text));
  EXPECT(THRAND_OK, "", thrand_load_key(text, &read));
  text[strlen(text) - 1] = 0;
  EXPECT(bad, "cut or changed", thrand_load_key(text, &read));
  if (read.seed != UINT64_MAX || read.subsequence != UINT64_MAX) puts("the key changed");

#ifdef ON_GPU
  EXPECT(bad, "that the GPU can reach", bits_to(ARRAY(start, THRAND_INT32, 4)));
  EXPECT(bad, "no GPU with that number", thrand_wait(NULL, 999));
#endif
  return 0;
}
