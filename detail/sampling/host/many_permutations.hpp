// A few elements each of many permutations. One element is a long chain of multiplications, so
// those of permutations with as many rounds wait in a queue, and go through side by side.
#pragma once

#include <thrand/detail/sampling/permutation.hpp>
#include <thrand/detail/simd/simd_kernels.hpp>

#include <cstdint>

namespace thrand::detail {

class many_permutations {
 public:
  // By the time that finish() returns, sums[i] has had order.at(i) added to it, for each i below k.
  void add(const permutation& order, std::uint32_t k, std::int64_t* sums) {
    const std::uint32_t bits = permutation::bits_of(order.n_);
    if (bits > most_bits) {
      for (std::uint32_t i = 0; i < k; ++i) sums[i] += static_cast<std::int64_t>(order.at(i));
      return;
    }
    queue& q = queues_[bits - 1];
    for (std::uint32_t i = 0; i < k; ++i) {
      q.put({i, static_cast<std::uint32_t>(order.n_), order.rows_, order.first_, order.step_,
             sums + i});
      while (q.count == lanes) q.run(bits);
    }
  }

  void finish() {
    for (std::uint32_t bits = 1; bits <= most_bits; ++bits) {
      while (queues_[bits - 1].count != 0) queues_[bits - 1].run(bits);
    }
  }

 private:
  static constexpr std::uint32_t most_bits = 31;
  static constexpr int lanes = 64;

  struct element {
    std::uint32_t x, n, rows;
    permutation::salt first, step;
    std::int64_t* sum;
  };

  struct queue {
    using words = std::uint32_t[lanes];

    void put(const element& e) {
      const int i = count++;
      x[i] = e.x;
      n[i] = e.n;
      rows[i] = e.rows;
      add[i] = e.first.add;
      flip[i] = e.first.flip;
      add_step[i] = e.step.add;
      flip_step[i] = e.step.flip;
      sums[i] = e.sum;
    }

    // Once through the network. An element that lands beyond its permutation stays for another.
    void run(std::uint32_t bits) {
      const int held = std::exchange(count, 0);
      for (count = held; count < lanes;) put({});
      const simd_level level = current_simd_level();
      if (has_real_lanes(level)) {
        run_at(level, [&](auto /*isa*/) __attribute__((always_inline)) { pass(bits); });
      } else {
        pass(bits);
      }
      count = 0;
      for (int i = 0; i < held; ++i) {
        if (x[i] < n[i]) {
          *sums[i] += x[i];
        } else {
          put({x[i], n[i], rows[i], {add[i], flip[i]}, {add_step[i], flip_step[i]}, sums[i]});
        }
      }
    }

    // The compiler turns these loops into SIMD code.
    __attribute__((always_inline)) void pass(std::uint32_t bits) {
      const std::uint32_t shift = (bits + 1) / 2, mask = (1U << shift) - 1;
      const std::uint32_t rounds = permutation::rounds_for(std::uint64_t{1} << bits);
      words row, column, added, flipped;
      for (int i = 0; i < lanes; ++i) {
        row[i] = x[i] >> shift;
        column[i] = x[i] & mask;
        added[i] = add[i];
        flipped[i] = flip[i];
      }
      for (std::uint32_t round = 0; round < rounds; ++round) {
        for (int i = 0; i < lanes; ++i) {
          row[i] = permutation::next_row(row[i], column[i], {added[i], flipped[i]}, rows[i]);
          added[i] += add_step[i];
          flipped[i] += flip_step[i];
        }
        for (int i = 0; i < lanes; ++i) {
          column[i] = permutation::next_column(row[i], column[i], {added[i], flipped[i]}, shift);
          added[i] += add_step[i];
          flipped[i] += flip_step[i];
        }
      }
      for (int i = 0; i < lanes; ++i) x[i] = row[i] << shift | column[i];
    }

    alignas(64) words x, n, rows, add, flip, add_step, flip_step;
    std::int64_t* sums[lanes];
    int count = 0;
  };

  queue queues_[most_bits];
};

}  // namespace thrand::detail
