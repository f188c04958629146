// A caller's array, once it is checked.
#pragma once

#include "types.hpp"

#include <thrand/random/key.hpp>

#include <cuda/std/array>
#include <initializer_list>
#include <string>

namespace thrand::c {

inline constexpr int most_axes = THRAND_MOST_AXES;

// A number for each axis.
using axes = cuda::std::array<int64, most_axes>;

// Past its rank, each size is 1 and each stride 0.
struct tensor : cells {
  const char* name = "";
  int rank = 0;
  axes shape{1, 1, 1, 1, 1, 1, 1, 1};
  axes strides{};

  tensor() = default;
  tensor(const thrand_array* given, const char* role);

  [[nodiscard]] int64 size() const;
  [[nodiscard]] bool is_row_major() const;

  // The size and the stride of the last axis, which it must have.
  [[nodiscard]] int64 columns() const;
  [[nodiscard]] int64 column_stride() const { return strides[rank - 1]; }

  // The first element of each row.
  [[nodiscard]] tensor without_last_axis() const;

  // Its strides along the axes of `out`, where its first axis lies along axis `first`.
  [[nodiscard]] axes spread_over(const tensor& out, int first) const;

  void require_type(std::initializer_list<int> types) const;
  // An output may not meet an input in memory, but for being the very same elements.
  void require_apart_from(const tensor& input, const axes* in_step = nullptr) const;
};

tensor output_of(const thrand_array* given);
// The same for indices below n.
tensor indices_of(const thrand_array* given, int64 n);

// "(2, 3)"
std::string text_of(const axes& sizes, int rank);

// One key, or an array of them.
struct key_list {
  key one;
  const std::uint32_t* words = nullptr;
  int64 stride = 0;  // between the words of a key

  THRAND_DETAIL_INLINE key operator()(int64 at) const {
    if (words == nullptr) return one;
    const std::uint32_t* const first = words + at;
    return key{detail::join(first[0], first[stride]),
               detail::join(first[2 * stride], first[3 * stride])};
  }

  // Null, unless its words lie as those of a key do.
  [[nodiscard]] const key* first_as_key() const {
    const bool is_alike =
        stride == 1 && reinterpret_cast<std::uintptr_t>(words) % alignof(key) == 0;
    return is_alike ? reinterpret_cast<const key*>(words) : nullptr;
  }
};

// The keys of an output's first axes.
struct checked_keys {
  key_list list;
  tensor words;
  int rank = 0;
  axes strides{};

  checked_keys(const thrand_keys& given, const tensor& out);

  // For a call that takes a key for each part of the output with so many last axes.
  void require_one_for_each(const tensor& out, int last_axes) const;
};

void require_keys(const tensor& words);

}  // namespace thrand::c
