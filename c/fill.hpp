// The table of families.
#pragma once

#include "parameter.hpp"
#include "walk.hpp"

#include <cuda/std/array>
#include <vector>

namespace thrand::c {

struct fill_call {
  exec_policy* exec;  // null if only the parameters are to be checked
  const tensor& out;
  const layout& places;
  key_list keys;
  const parameter* parameters;
};

// A family with one type of result and one number of parameters.
struct family {
  const char* name;
  cuda::std::array<const char*, most_parameters> parameters;
  int count;
  cuda::std::array<bool, most_parameters> is_whole;
  int type;
  void (*fill)(const fill_call&);
};

using family_list = std::vector<family>;

// Each is a file of families/, so that they compile side by side.
void add_uniforms(family_list& all);
void add_inversions(family_list& all);
void add_gammas(family_list& all);
void add_rejections(family_list& all);
void add_counts(family_list& all);
void add_long_tails(family_list& all);

// The rows of a call's output.
detail::tensor_rows<most_axes> rows_of(const layout& places);

// The same where parameters are arrays. In place of its key's offset, a row has its own number.
struct numbered_rows {
  walk starts;
  place step;  // along a row
  int64 columns = 1;
  detail::tensor_rows<most_axes> rows;

  explicit numbered_rows(const layout& places);
};

}  // namespace thrand::c
