// Random orthonormal vectors, as unit vectors under a product of reflections. Reflection j takes
// the j-th axis to a random direction among the axes from j on: Stewart, "The efficient generation
// of random orthogonal matrices with an application to condition estimators" (1980).
#pragma once

#include <thrand/detail/algorithms/add_parts.hpp>
#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/iterators/store.hpp>
#include <thrand/detail/runtime/scratch.hpp>
#include <thrand/distributions/normal.hpp>
#include <thrand/random/random_iterator.hpp>

#include <cstdint>

namespace thrand::detail {

// `count` vectors of `length` for each matrix of a batch, one after another.
template <real T>
struct reflection_arrays {
  std::int64_t count, length;
  T* normals;  // become the mirrors
  T* vectors;
  T* weights;  // 2 / |mirror|^2, for each
  T* shadows;  // of each vector on the present mirror, times its weight

  [[nodiscard]] THRAND_DETAIL_INLINE T* normal(std::int64_t i) const {
    return normals + i * length;
  }
  [[nodiscard]] THRAND_DETAIL_INLINE T* vector(std::int64_t i) const {
    return vectors + i * length;
  }
};

// Entry i of a * b, or 0 before `first`.
template <real T>
struct product_from {
  std::int64_t first;

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE T apply(T a, T b, std::int64_t i) const {
    return i < first ? 0 : mul(a, b);
  }
};

template <real T>
THRAND_DETAIL_INLINE auto products(const T* a, const T* b, std::int64_t first) {
  return detail::map(product_from<T>{first}, data_source<const T*>{a}, data_source<const T*>{b},
                     position_source<std::int64_t>{});
}

// With a negative `step`, it makes each vector's mirror from its normals. Otherwise it finds the
// shadows on mirror `step` of the vectors from that one on.
template <real T>
struct reflection_sums {
  using value_type = T;

  reflection_arrays<T> all;
  std::int64_t step;
  divisor left{static_cast<std::uint64_t>(all.count - max_of<std::int64_t>(step, 0))};

  struct pair {
    std::int64_t mirror, vector, axis;
  };

  [[nodiscard]] THRAND_DETAIL_INLINE pair pair_of(std::int64_t row) const {
    const auto [matrix, later] = left.divide(static_cast<std::uint64_t>(row));
    if (step < 0) return {row, row, static_cast<std::int64_t>(later)};
    const std::int64_t mirror = static_cast<std::int64_t>(matrix) * all.count + step;
    return {mirror, mirror + static_cast<std::int64_t>(later), step};
  }

  // Sums start at a multiple of 16, so that their loads are aligned.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t skipped() const {
    return max_of<std::int64_t>(step, 0) / 16 * 16;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE auto source(std::int64_t row) const {
    const pair own = pair_of(row);
    const T* const mirror = all.normal(own.mirror);
    return products(mirror + skipped(), (step < 0 ? mirror : all.vector(own.vector)) + skipped(),
                    own.axis - skipped());
  }

  [[nodiscard]] THRAND_DETAIL_INLINE add_parts op(std::int64_t /*row*/) const { return {}; }

  THRAND_DETAIL_INLINE void finish(std::int64_t row, T sum) const {
    const pair own = pair_of(row);
    if (step >= 0) {
      all.shadows[own.vector] = mul(sum, all.weights[own.mirror]);
      return;
    }
    T& head = all.normal(row)[own.axis];
    const T size = sqrt(sum);
    // Adding numbers of one sign loses no digits. The vector's own sign makes up for it.
    all.vector(row)[own.axis] = with_sign_of(T{1}, -head);
    head = add(head, with_sign_of(size, head));
    all.weights[row] = sum > 0 ? div(T{1}, mul(size, abs(head))) : 0;
  }
};

template <real T>
struct reflect_entry {
  reflection_sums<T> sums;
  divisor entries;

  THRAND_DETAIL_INLINE void operator()(std::int64_t number) const {
    const auto [row, later] = entries.divide(static_cast<std::uint64_t>(number));
    const auto own = sums.pair_of(static_cast<std::int64_t>(row));
    const std::int64_t i = own.axis + static_cast<std::int64_t>(later);
    T& x = sums.all.vector(own.vector)[i];
    x = fma(-sums.all.shadows[own.vector], sums.all.normal(own.mirror)[i], x);
  }
};

// Calls use(vectors), with `count` orthonormal vectors of `length` for each of `batch` matrices.
template <real T, class Policy, class Key, class Use>
void with_orthonormal_vectors(Policy& exec, const Key& k, std::int64_t batch, std::int64_t count,
                              std::int64_t length, const Use& use) {
  const std::int64_t rows = batch * count;
  const scratch<T, Policy> normals{exec, rows * length};
  const scratch<T, Policy> vectors{exec, rows * length};
  const scratch<T, Policy> numbers{exec, 2 * rows};
  const reflection_arrays<T> all{count,          length,         normals.data(),
                                 vectors.data(), numbers.data(), numbers.data() + rows};
  detail::store(exec, detail::source_of(k, normal<T>{}, 0), rows * length, all.normals);
  detail::set_all(exec, all.vectors, rows * length);
  detail::reduce_rows(exec, reflection_sums<T>{all, -1}, {rows, length});
  for (std::int64_t step = count; step-- != 0;) {
    const reflection_sums<T> sums{all, step};
    const std::int64_t moved = batch * (count - step);
    detail::reduce_rows(exec, sums, {moved, length - sums.skipped()});
    detail::for_each_index(exec, moved * (length - step),
                           reflect_entry<T>{sums, {static_cast<std::uint64_t>(length - step)}});
  }
  use(all.vectors);
}

}  // namespace thrand::detail
