#include "tensor.hpp"

#include <thrand/detail/algorithms/tensor.hpp>

#include <algorithm>
#include <cstdlib>
#include <cuda/std/span>
#include <utility>

namespace thrand::c {
namespace {

[[noreturn]] void refuse(const char* name, const std::string& why) {
  throw std::invalid_argument{"thrand: " + (name + why)};
}

// Its first byte, and the one past its last. It leaves out the axes that move by whole periods.
std::pair<int64, int64> bytes_of(const tensor& array, int64 period) {
  const int64 width = size_of(array.type);
  auto first = reinterpret_cast<std::intptr_t>(array.data);
  auto last = first + width;
  for (int i = 0; i < array.rank; ++i) {
    const int64 step = array.strides[i] * width;
    if (step % period != 0) (step < 0 ? first : last) += step * (array.shape[i] - 1);
  }
  return {first, last};
}

// Whether the two keep to their own parts of each period, as two columns of a matrix do.
bool take_turns(const tensor& a, const tensor& b, int64 period) {
  const auto [a_first, a_last] = bytes_of(a, period);
  const auto [b_first, b_last] = bytes_of(b, period);
  const int64 gap = (b_first - a_first) % period + (b_first < a_first ? period : 0);
  return gap >= a_last - a_first && period - gap >= b_last - b_first;
}

}  // namespace

tensor::tensor(const thrand_array* given, const char* role) : name{role} {
  if (given == nullptr) refuse(name, " must not be null");
  if (given->type < THRAND_BOOL || given->type > THRAND_FLOAT64)
    throw type_error{"thrand: unknown type code " + std::to_string(given->type) + " for " + name};
  if (given->rank < 0 || given->rank > most_axes)
    refuse(name, " must have at most 8 axes, and not " + std::to_string(given->rank));
  if (given->rank != 0 && given->shape == nullptr) refuse(name, " must have a shape");
  data = given->data;
  type = given->type;
  rank = given->rank;

  constexpr int64 most = int64{1} << 56;
  int64 count = 1;
  for (int i = rank; i-- != 0;) {
    shape[i] = given->shape[i];
    if (shape[i] < 0) refuse(name, " must not have a negative size");
    if (shape[i] <= 1) continue;
    strides[i] = given->strides != nullptr ? given->strides[i] : count;
    const int64 room = most / shape[i];
    if (count > room || strides[i] > room || strides[i] < -room)
      refuse(name, " must have at most 2^56 elements, and span no more");
    count *= shape[i];
  }
  if (size() != 0 && reinterpret_cast<std::uintptr_t>(data) % size_of(type) != 0)
    refuse(name, " must be aligned to the size of " + name_of(type));
}

int64 tensor::size() const {
  int64 count = 1;
  for (const int64 each : shape) count *= each;
  return count;
}

bool tensor::is_row_major() const {
  const axes dense = detail::dense_strides(shape);
  for (int i = 0; i < rank; ++i) {
    if (shape[i] > 1 && strides[i] != dense[i]) return false;
  }
  return true;
}

int64 tensor::columns() const {
  if (rank == 0) refuse(name, " must have at least one axis");
  return shape[rank - 1];
}

tensor tensor::without_last_axis() const {
  static_cast<void>(columns());
  tensor rows = *this;
  --rows.rank;
  rows.shape[rows.rank] = 1;
  rows.strides[rows.rank] = 0;
  return rows;
}

axes tensor::spread_over(const tensor& out, int first) const {
  axes spread{};
  bool matches = first >= 0 && first + rank <= out.rank;
  for (int i = 0; i < rank && matches; ++i) {
    matches = shape[i] == 1 || shape[i] == out.shape[first + i];
    spread[first + i] = strides[i];
  }
  if (!matches) {
    refuse("the shape ", text_of(shape, rank) + " of " + name + " does not match the shape " +
                             text_of(out.shape, out.rank) + " of " + out.name);
  }
  return spread;
}

void tensor::require_type(std::initializer_list<int> types) const {
  if (std::find(types.begin(), types.end(), type) != types.end()) return;
  std::string listed;
  for (const int each : types) listed += (listed.empty() ? "" : " or ") + name_of(each);
  throw type_error{"thrand: " + (name + (" must be " + listed)) + ", and not " + name_of(type)};
}

void tensor::require_apart_from(const tensor& input, const axes* in_step) const {
  if (input.data == nullptr || input.size() == 0 || size() == 0) return;
  if (in_step != nullptr && *in_step == strides && input.data == data && input.type == type) return;
  if (take_turns(*this, input, int64{1} << 62)) return;  // longer than memory
  for (const int64 stride : strides) {
    if (stride != 0 && take_turns(*this, input, std::abs(stride) * size_of(type))) return;
  }
  refuse(name, std::string{" overlaps "} + input.name +
                   " in memory, or is woven into it: pass a copy of the input");
}

tensor output_of(const thrand_array* given) {
  const tensor out{given, "the output"};
  detail::tensor<cuda::std::span<char>, most_axes, false>{{}, out.shape, out.strides}
      .require_distinct();
  return out;
}

tensor indices_of(const thrand_array* given, int64 n) {
  const tensor out = output_of(given);
  out.require_type({THRAND_INT32, THRAND_INT64});
  if (out.type == THRAND_INT32 && n > int64{1} << 31)
    refuse(out.name, " must be int64, for indices up to " + std::to_string(n - 1));
  return out;
}

std::string text_of(const axes& sizes, int rank) {
  std::string text;
  for (int i = 0; i < rank; ++i) text += (i == 0 ? "" : ", ") + std::to_string(sizes[i]);
  return "(" + text + ")";
}

void require_keys(const tensor& words) {
  words.require_type({THRAND_UINT32, THRAND_INT32});
  if (words.columns() != 4) {
    refuse(words.name, " must have a last axis of 4 words, and not the shape " +
                           text_of(words.shape, words.rank));
  }
}

checked_keys::checked_keys(const thrand_keys& given, const tensor& out)
    : list{key{given.one.seed, given.one.subsequence}} {
  if (given.each == nullptr) return;
  words = tensor{given.each, "the keys"};
  require_keys(words);
  list.words = static_cast<const std::uint32_t*>(words.data);
  list.stride = words.column_stride();
  rank = words.rank - 1;
  strides = words.without_last_axis().spread_over(out, 0);
  out.require_apart_from(words);
}

void checked_keys::require_one_for_each(const tensor& out, int last_axes) const {
  if (out.rank == rank + last_axes) return;
  refuse(out.name, " must have " + std::to_string(rank + last_axes) + " axes for these keys, " +
                       "and not the shape " + text_of(out.shape, out.rank));
}

}  // namespace thrand::c
