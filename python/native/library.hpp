// A library of the C interface, loaded on first use, and one form for all its calls on arrays.
#pragma once

#include <thrand/c.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace thrand::python {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define THRAND_FUNCTIONS(each)                                                                \
  each(version) each(last_error) each(fold_in) each(fold_in_text) each(split) each(save_key)  \
      each(load_key) each(fold_in_each) each(fold_in_text_each) each(split_each) each(fill)   \
          each(categorical) each(permutation) each(weighted_sample) each(sobol) each(wait)    \
              each(build_graph) each(sample_neighbors) each(sample_links) each(sample_blocks) \
                  each(random_walks)

struct library {
#define THRAND_MEMBER(name) decltype(&thrand_##name) name;
  THRAND_FUNCTIONS(THRAND_MEMBER)
#undef THRAND_MEMBER

  // These throw std::runtime_error if they cannot load it.
  static const library& cpu();
  static const library& gpu();
};
// NOLINTEND(bugprone-macro-parentheses)

// The last error, in Python's spelling of names.
std::string last_error_of(const library& from);

// An array, with room for its shape and strides.
struct held_array : thrand_array {
  std::int64_t sizes[THRAND_MOST_AXES];
  std::int64_t steps[THRAND_MOST_AXES];

  // Throws for too many axes.
  void set(void* address, int of_type, std::size_t axes, bool has_strides);
};

struct request {
  static constexpr std::size_t most_parameters = 4;

  // A family, or the name of another call. It ends with a zero. "fold_in_text:" precedes its text.
  std::string_view name;
  thrand_context context{};
  thrand_keys keys{};
  thrand_parameter parameters[most_parameters]{};
  std::int32_t count = 0;
  // The shape of the whole and then the origin, or nothing.
  std::span<const std::int64_t> shard;
  held_array out, key_array, parameter_arrays[most_parameters];

  // With `check`, it waits for the stream, to learn of bad values in the arrays.
  [[nodiscard]] thrand_status run(const library& on, bool check, int gpu) const;
};

}  // namespace thrand::python
