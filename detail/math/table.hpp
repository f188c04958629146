#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

// Aligned so that a row is one load.
template <class T, int Columns>
struct alignas(Columns * sizeof(T)) table_row {
  T column[Columns];
};

// `Table::rows` converted to T, with each row repeated.
template <class Table, class T, int Copies>
struct stored_table {
  static constexpr int size = std::extent_v<decltype(Table::rows), 0>;
  static constexpr int columns = std::extent_v<decltype(Table::rows), 1>;
  using row = table_row<T, columns>;

  alignas(128) row rows[size * Copies]{};

  THRAND_HOST_DEVICE constexpr stored_table() {
    for (int i = 0; i < size * Copies; ++i) {
      for (int j = 0; j < columns; ++j) {
        rows[i].column[j] = static_cast<T>(Table::rows[i / Copies][j]);
      }
    }
  }
};

// A local static is the one way for a header to own a table in both host and device memory.
template <class Table, class T, int Copies = 1>
THRAND_DETAIL_INLINE const auto* table_rows() {
  // Without the braces, nvcc 13.0 silently leaves the device's table all zeros.
  static constexpr stored_table<Table, T, Copies> table{};
  return table.rows;
}

template <class Row, std::unsigned_integral Word>
THRAND_DETAIL_INLINE const Row& row_at(const Row* rows, Word index) {
  return rows[index];
}

// Row `index - First` of a table. A GPU reads 16-byte rows eight threads at a time, so with eight
// copies of each row, side by side, no two of those threads want the same bank of the cache.
template <class Table, int First = 0, int Copies = 1, std::unsigned_integral Word>
THRAND_DETAIL_INLINE auto look_up(Word index) {
  using T = real_for<Word>;
#ifdef __CUDA_ARCH__
  using row = typename stored_table<Table, T, Copies>::row;
  using chunk = std::conditional_t<sizeof(row) == 16, uint4, uint2>;
  auto base = reinterpret_cast<std::uintptr_t>(table_rows<Table, T, Copies>()) +
              threadIdx.x % Copies * sizeof(row) - First * Copies * sizeof(row);
  // Left whole, the base is computed once for all look-ups of a thread.
  asm("" : "+l"(base));
  const auto offset = static_cast<std::uint32_t>(index) * std::uint32_t{Copies * sizeof(row)};
  return cuda::std::bit_cast<row>(__ldg(reinterpret_cast<const chunk*>(base + offset)));
#else
  return table_rows<Table, T>()[index - First];
#endif
}

}  // namespace thrand::detail
