// A step of node2vec: Grover and Leskovec, "node2vec: scalable feature learning for networks"
// (2016). An edge's weight is divided by p if it leads back, by 1 if it leads to a target of the
// previous vertex, and by q otherwise.
//
// A step draws an edge by weight and accepts it by that factor, as in Yang et al., "KnightKing"
// (2019). If that has failed for as long as weighing the three kinds of edge would take, it weighs
// them. Both ways are exact, so their mixture is.
#pragma once

#include <thrand/detail/graph/row.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <algorithm>
#include <cstdint>

namespace thrand::detail {

// A word is below it with chance x, for x from 0 to 1.
inline std::uint64_t word_threshold(double x) {
  return x >= 1 ? ~std::uint64_t{0} : static_cast<std::uint64_t>(x * 0x1p64);
}

THRAND_DETAIL_INLINE double unit_of(std::uint64_t word) {
  return mul(static_cast<double>(word >> 11), 0x1p-53);
}

struct node2vec_bias {
  node2vec_bias(double p, double q) : p{p}, q{q} {
    const double others = std::min(1.0, q);
    // A strong pull back would have nearly all other edges rejected, so its excess is drawn apart.
    splits_return = 4 * p < others;
    if (splits_return) excess_divisor = p / (others - p);
    const double least = splits_return ? others : std::min(others, p);
    back = word_threshold(least / p);
    near = word_threshold(least);
    far = word_threshold(least / q);
  }

  double p, q;
  bool splits_return;
  double excess_divisor = 0;
  std::uint64_t back, near, far;
};

// The walk is at the vertex of row `here`, and came from `previous`, whose row is `behind`.
template <class Vertex, class Offset>
struct node2vec_step {
  const Vertex* targets;
  const std::uint64_t* mass;
  graph_row<Offset> here, behind;
  Vertex previous;

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint32_t most_attempts() const {
    return 32 + static_cast<std::uint32_t>(min_of<Offset>(min_of(here.size, behind.size), 1 << 30));
  }

  // Whether an attempt falls on the excess of the way back.
  [[nodiscard]] THRAND_DETAIL_INLINE bool returns(const node2vec_bias& bias,
                                                  std::uint64_t word) const {
    const Offset first = here.find(targets, previous);
    const auto back =
        static_cast<double>(here.before(mass, here.template find<true>(targets, previous, first)) -
                            here.before(mass, first));
    const double all = fma(static_cast<double>(here.total(mass)), bias.excess_divisor, back);
    return back != 0 && mul(unit_of(word), all) < back;
  }

  // The search is left out where both of its answers would decide alike.
  [[nodiscard]] THRAND_DETAIL_INLINE bool accepts(const node2vec_bias& bias, Vertex x,
                                                  std::uint64_t word) const {
    if (x == previous) return word < bias.back;
    const bool if_near = word < bias.near;
    return if_near == (word < bias.far) ? if_near : if_near == behind.has(targets, x);
  }

  // The next vertex, with no rejection.
  THRAND_DETAIL_COLD static Vertex weigh(node2vec_step step, double p, double q, attempt words) {
    constexpr int back = 0, near = 1, far = 2;
    std::uint64_t masses[] = {0, 0, step.here.total(step.mass)};
    step.for_each_shared([&](Vertex x, std::uint64_t /*before*/, std::uint64_t mass) {
      masses[x == step.previous ? back : near] += mass;
      masses[far] -= mass;
      return true;
    });

    // Scaled by the least divisor among the kinds that are there, nothing overflows.
    const double divisors[] = {p, 1, q};
    double least = max_of(p, 1.0, q);
    for (int kind = 0; kind < 3; ++kind) {
      if (masses[kind] != 0) least = min_of(least, divisors[kind]);
    }
    double sums[4] = {};
    for (int kind = 0; kind < 3; ++kind) {
      const double factor = masses[kind] != 0 ? div(least, divisors[kind]) : 0;
      sums[kind + 1] = fma(static_cast<double>(masses[kind]), factor, sums[kind]);
    }
    const double point = mul(unit_of(words.chance), sums[3]);
    if (point < sums[1]) return step.previous;

    const bool is_near = point < sums[2];
    std::uint64_t unit = multiply_wide(words.place, masses[is_near ? near : far]).high;
    // From a unit among the edges of that kind to the same unit among all.
    step.for_each_shared([&](Vertex x, std::uint64_t before, std::uint64_t mass) {
      if (!is_near) {
        if (unit < before) return false;
        unit += mass;
      } else if (x != step.previous) {
        if (unit < mass) {
          unit += before;
          return false;
        }
        unit -= mass;
      }
      return true;
    });
    return step.targets[step.here.first + step.here.place_of(step.mass, unit)];
  }

 private:
  // Calls visit(x, mass before, mass), while it returns true, for each run of edges from here to an
  // x that is back or near. Each row skips to the other's next target, so the shorter sets the
  // cost.
  template <class Visit>
  THRAND_DETAIL_INLINE void for_each_shared(const Visit& visit) const {
    Offset other = 0;
    for (Offset place = 0; place < here.size;) {
      const Vertex x = targets[here.first + place];
      other = behind.find(targets, x, other);
      if (other == behind.size && previous < x) return;
      Vertex next = other < behind.size ? targets[behind.first + other] : previous;
      if (previous >= x) next = min_of(next, previous);
      if (next != x) {
        place = here.find(targets, next, place);
        continue;
      }
      const std::uint64_t before = here.before(mass, place);
      place = here.template find<true>(targets, x, place);
      if (!visit(x, before, here.before(mass, place) - before)) return;
    }
  }
};

}  // namespace thrand::detail
