/// @file
/// The C interface. `libthrand_cpu` and `libthrand_cuda` each define all of it. docs/c.md is its
/// manual.
#ifndef THRAND_C_H
#define THRAND_C_H

// NOLINTBEGIN: this is C
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// It rises with each release that adds to this file. Nothing here is ever changed or removed.
#define THRAND_C_VERSION 1
#define THRAND_MOST_AXES 8
/// Room for a saved key, with the zero that ends it.
#define THRAND_KEY_TEXT_SIZE 96

typedef enum thrand_status {
  THRAND_OK = 0,
  THRAND_BAD_VALUE = 1,
  THRAND_BAD_TYPE = 2,
  THRAND_OUT_OF_MEMORY = 3,
  THRAND_FAILURE = 4  ///< there is no GPU, or a CUDA call failed
} thrand_status;

/// The values of the fields named `type`.
enum thrand_type {
  THRAND_BOOL = 1,
  THRAND_INT8 = 2,
  THRAND_INT16 = 3,
  THRAND_INT32 = 4,
  THRAND_INT64 = 5,
  THRAND_UINT8 = 6,
  THRAND_UINT16 = 7,
  THRAND_UINT32 = 8,
  THRAND_UINT64 = 9,
  THRAND_FLOAT16 = 10,
  THRAND_BFLOAT16 = 11,
  THRAND_FLOAT32 = 12,
  THRAND_FLOAT64 = 13
};

enum thrand_scramble { THRAND_UNSCRAMBLED = 0, THRAND_LINEAR = 1, THRAND_NESTED = 2 };

/// C++'s `thrand::key{seed, subsequence}`.
typedef struct thrand_key {
  uint64_t seed, subsequence;
} thrand_key;

/// The elements are on the library's device. The shape and strides are on the host.
typedef struct thrand_array {
  void* data;  ///< the element whose indices are all 0
  int32_t type;
  int32_t rank;
  const int64_t* shape;
  const int64_t* strides;  ///< in elements, or null for row-major order
} thrand_array;

/// One key, unless `each` is given. That is an array of 32-bit integers whose last axis has 4: the
/// bytes of a `thrand_key`. Its other axes match the *first* axes of the output, or have size 1.
typedef struct thrand_keys {
  thrand_key one;
  const thrand_array* each;
} thrand_keys;

/// One number, unless `each` is given. That array's axes match the *last* axes of the output, or
/// have size 1.
typedef struct thrand_parameter {
  int32_t type;  ///< of the number: THRAND_FLOAT64, THRAND_INT64 or THRAND_UINT64
  union {
    double real;
    int64_t integer;
    uint64_t natural;
  } one;
  const thrand_array* each;
} thrand_parameter;

/// Where an output lies in a larger array. It leaves out the axes that have keys.
typedef struct thrand_shard {
  int32_t rank;
  const int64_t* shape;   ///< of the larger array
  const int64_t* origin;  ///< the index in it of the output's first element
} thrand_shard;

/// Where a call works. A null context is one whose fields are all null.
typedef struct thrand_context {
  void* stream;  ///< a `cudaStream_t`, or null for the default stream. The CPU ignores it
  /// Gives scratch memory for work on the stream, aligned to 256 bytes, or null if there is none.
  /// Without this function, scratch memory comes from a pool of thrand's.
  void* (*allocate)(void* user, size_t bytes);
  /// Takes it back before the call returns, when the stream may still use it. It may be null.
  void (*release)(void* user, void* address);
  void* user;
  /// If it is not 0, the call checks all but the elements of its arrays, and does no work.
  int32_t only_check;
} thrand_context;

static inline thrand_keys thrand_one_key(thrand_key key) {
  thrand_keys keys = {key, NULL};
  return keys;
}

static inline thrand_keys thrand_many_keys(const thrand_array* each) {
  thrand_keys keys = {{0, 0}, each};
  return keys;
}

static inline thrand_parameter thrand_real(double x) {
  thrand_parameter p = {THRAND_FLOAT64, {x}, NULL};
  return p;
}

static inline thrand_parameter thrand_integer(int64_t x) {
  thrand_parameter p = {THRAND_INT64, {0}, NULL};
  p.one.integer = x;
  return p;
}

static inline thrand_parameter thrand_each(const thrand_array* each) {
  thrand_parameter p = {THRAND_FLOAT64, {0}, each};
  return p;
}

/// The THRAND_C_VERSION of the library.
int32_t thrand_version(void);

/// Why this thread's last failed call failed. The text lasts until its next one fails.
const char* thrand_last_error(void);

/// `key.fold_in(label)`. A negative label counts modulo 2^64.
thrand_key thrand_fold_in(thrand_key key, uint64_t label);
/// The same for `size` bytes of text.
thrand_key thrand_fold_in_text(thrand_key key, const char* text, size_t size);
/// Key number j of `key.split<N>()`.
thrand_key thrand_split(thrand_key key, uint64_t j);

/// The text is that of `thrand::to_string`, and ends with a zero.
thrand_status thrand_save_key(thrand_key key, char text[THRAND_KEY_TEXT_SIZE]);
thrand_status thrand_load_key(const char* text, thrand_key* key);

/// These three write arrays of keys. In `thrand_split_each`, the last axis but one counts j.
thrand_status thrand_fold_in_each(const thrand_context* context, thrand_keys keys,
                                  thrand_parameter label, const thrand_array* out);
thrand_status thrand_fold_in_text_each(const thrand_context* context, thrand_keys keys,
                                       const char* text, size_t size, const thrand_array* out);
thrand_status thrand_split_each(const thrand_context* context, thrand_keys keys,
                                const thrand_array* out);

/// `thrand::fill`, or with many keys `fill_rows`. The family has its C++ name, and takes all the
/// parameters of its constructor. The shard may be null.
thrand_status thrand_fill(const thrand_context* context, thrand_keys keys, const char* family,
                          const thrand_parameter* parameters, int32_t count,
                          const thrand_shard* shard, const thrand_array* out);

/// `thrand::categorical`, along the last axis of the logits. Of the rows that share a key, number r
/// draws with `key.fold_in(r)`. If the output has no axis but those of the keys, a row draws with
/// its key itself.
thrand_status thrand_categorical(const thrand_context* context, thrand_keys keys,
                                 const thrand_array* logits, double temperature,
                                 const thrand_array* out);

/// Fills the last axis with the start of `thrand::make_shuffle_iterator(key, n)`. The keys cover
/// all other axes.
thrand_status thrand_permutation(const thrand_context* context, thrand_keys keys, int64_t n,
                                 const thrand_array* out);

/// Fills the last axis as `thrand::weighted_sample` does, or with `replace` as an `alias_table`
/// does. The keys cover all other axes, and the weights' other axes match those.
thrand_status thrand_weighted_sample(const thrand_context* context, thrand_keys keys,
                                     const thrand_array* weights, int32_t replace,
                                     const thrand_array* out);

/// Fills the last two axes with Sobol points from number `first` on, one in each row. The keys
/// cover all other axes.
thrand_status thrand_sobol(const thrand_context* context, thrand_keys keys, int32_t scramble,
                           int64_t first, const thrand_array* out);

/// What a graph is built from. Each array has one axis, and the last three may be null.
typedef struct thrand_edges {
  int64_t vertices;  ///< below 2^31
  const thrand_array *sources, *targets, *weights, *times, *types;
  int32_t undirected;
} thrand_edges;

/// A `graph::csr` in one block of memory. The block may be copied to any address that is aligned to
/// 16 bytes, for either library of the same release.
typedef struct thrand_graph {
  void* data;
  int64_t bytes, vertices, edges;
  int64_t facts[5];  ///< thrand's own
} thrand_graph;

/// `graph::neighbor_options`.
typedef struct thrand_neighbor_options {
  const int32_t* fanouts;  ///< on the host: one for each hop, or such a list for each type
  int32_t hops, types;     ///< `types` is 0 for a single list
  int32_t replace, weighted, expand_once, disjoint, most_recent;
  const thrand_array* times;  ///< or null
} thrand_neighbor_options;

enum thrand_link_end { THRAND_BOTH_ENDS = 0, THRAND_SOURCE = 1, THRAND_TARGET = 2 };

/// The links, and `graph::link_options`.
typedef struct thrand_links {
  const thrand_array *sources, *targets;
  int32_t negatives, corrupt;
  const int64_t *source_range, *target_range;  ///< on the host: two numbers each, or null
  const thrand_array* vertex_times;            ///< or null
  int32_t show;                                ///< the opposite of `hide`
} thrand_links;

/// `graph::walk_options`, whose steps the output's shape gives. p and q are usually 1.
typedef struct thrand_walk_options {
  int32_t weighted;
  double restart, p, q;
  int64_t first_walk;
} thrand_walk_options;

/// An array that a call has got from the context's `allocate`, and that the caller releases. If it
/// is empty, its data is null.
typedef struct thrand_indices {
  int64_t* data;
  int64_t size;
} thrand_indices;

/// `graph::batch`. As a `graph::block`, it has `outputs`, and no offsets or seed numbers.
typedef struct thrand_batch {
  thrand_indices vertices, sources, targets, edge_ids, vertex_offsets, edge_offsets, seed_numbers,
      subgraphs;
  int64_t outputs;
} thrand_batch;

/// The calls on graphs wait for the stream. All but the last need a context with `allocate`. The
/// graph's block comes from there too, and the caller releases it.
thrand_status thrand_build_graph(const thrand_context* context, const thrand_edges* edges,
                                 thrand_graph* graph);

thrand_status thrand_sample_neighbors(const thrand_context* context, thrand_key key,
                                      const thrand_graph* graph, const thrand_array* seeds,
                                      const thrand_neighbor_options* options, thrand_batch* batch);

/// The first half of the batch's seed numbers are the links' sources, and the second their targets.
thrand_status thrand_sample_links(const thrand_context* context, thrand_key key,
                                  const thrand_graph* graph, const thrand_links* links,
                                  const thrand_neighbor_options* options, thrand_batch* batch);

/// Writes a block for each hop.
thrand_status thrand_sample_blocks(const thrand_context* context, thrand_key key,
                                   const thrand_graph* graph, const thrand_array* seeds,
                                   const thrand_neighbor_options* options, thrand_batch* blocks);

/// Fills a row-major array of int64, which has a row for each start.
thrand_status thrand_random_walks(const thrand_context* context, thrand_key key,
                                  const thrand_graph* graph, const thrand_array* starts,
                                  const thrand_walk_options* options, const thrand_array* out);

/// Waits for the context's stream, and reports bad input that its kernels have met. `gpu` is the
/// stream's GPU, or -1 for the current one. While the stream is captured, this does nothing.
thrand_status thrand_wait(const thrand_context* context, int32_t gpu);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
