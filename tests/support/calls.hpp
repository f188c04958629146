// Makes one call on an iterator and on a buffer of its elements, and compares all that it gives.
#pragma once

#include "support/counted_engine.hpp"
#include "support/support.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

namespace test {

inline thrand::scalar<int64>& blocks() {
  static thrand::scalar<int64> counter{0, exec()};
  return counter;
}

inline auto counted_key() { return key_counting_in(blocks().data()); }

// What a call works on, beside its random range of n elements. Each array has room for 2 n + 8.
template <class T>
struct stage {
  int64 n;
  // Outputs, which start with the numbers from 0 to 100 over and over, as `data` does.
  T *a, *b;
  const T* data;
  // The random range, but for a 101 three from its end.
  const T* nearly;
  // Runs of 1 to about 3,000 equal numbers; and the positions in reverse.
  const int *keys, *backward;
  int* counts;
};

using answers = std::array<int64, 2>;

template <class T>
struct residue {
  THRAND_HOST_DEVICE T operator()(int64 i) const { return static_cast<T>(i % 101); }
};

struct run_of {
  THRAND_HOST_DEVICE int operator()(int64 i) const {
    return static_cast<int>(i % 4000 < 1000 ? i / 3 + i / 7 : -(i / 4000));
  }
};

struct from_end {
  int64 n;
  THRAND_HOST_DEVICE int operator()(int64 i) const { return static_cast<int>(n - 1 - i); }
};

// The elements by `it[i]`, which no overload sees.
template <class It, class T>
struct element_of {
  It first;
  THRAND_HOST_DEVICE T operator()(int64 i) const { return first[i]; }
};

template <class T>
struct call {
  std::string name;
  // How often it reads the range.
  int reads;
  std::function<answers(const stage<T>&, int64 start)> on_iterator;
  std::function<answers(const stage<T>&, const T* buffer)> on_buffer;
};

template <class T>
void compare_at(const std::vector<call<T>>& calls, const thrand::uvector<T>& buffer, int64 start,
                double most_blocks) {
  const auto n = static_cast<int64>(buffer.size());
  const int64 room = 2 * n + 8;
  const auto data = tabulated<T>(room, residue<T>{});
  const auto keys = tabulated<int>(room, run_of{});
  const auto backward = tabulated<int>(room, from_end{n});
  thrand::uvector<T> nearly{buffer, exec()};
  if (n >= 3) nearly.set_element(n - 3, static_cast<T>(101));

  const auto outcome = [&](const auto& make_call) {
    thrand::uvector<T> a{data, exec()}, b{data, exec()};
    auto counts = filled(room, 0);
    const answers given = make_call(stage<T>{n, a.data(), b.data(), data.data(), nearly.data(),
                                             keys.data(), backward.data(), counts.data()});
    return std::tuple{given, a.to_host(), b.to_host(), counts.to_host()};
  };
  for (const call<T>& each : calls) {
    INFO(each.name, ", ", n, " elements from ", start);
    const auto wanted = outcome([&](const auto& s) { return each.on_buffer(s, buffer.data()); });
    blocks().set(0);
    const auto got = outcome([&](const auto& s) { return each.on_iterator(s, start); });
    CHECK((got == wanted));
    if (n > 50000) CHECK(static_cast<double>(blocks().get()) <= each.reads * most_blocks);
  }
}

// A table of calls on one iterator. A call is `f(exec, x, stage)`, and may return up to two
// numbers.
template <class It, class T = typename It::value_type, class Policy = thrand::exec_policy>
class call_table {
 public:
  explicit call_table(const It& first, const Policy& policy = exec())
      : first_{first}, policy_{policy} {}

  // A call that reads the range more than once says how often.
  template <class F>
  void add(const char* name, F f, int reads = 1) {
    calls_.push_back({name, reads,
                      [f, first = first_, policy = policy_](const stage<T>& s, int64 start) {
                        return answers_of(f, policy, first + start, s);
                      },
                      [f, policy = policy_](const stage<T>& s, const T* buffer) {
                        return answers_of(f, policy, buffer, s);
                      }});
  }

  // A call may compute this share of the blocks that reading each element alone does: from the
  // start of a packet, and from within one.
  void compare(double aligned = 0.6, double unaligned = 0.6) const {
    // The last start is 1,001 elements before the low word of Philox's counter wraps.
    const std::array<int64, 2> cases[] = {
        {0, 0},     {5, 1},        {3, 2},
        {0, 64},    {1, 1027},     {14, 10007},
        {0, 73728}, {4099, 70001}, {(int64{4} << 32) - 1001, 9001}};
    for (const auto& [start, n] : cases) {
      blocks().set(0);
      const auto buffer = tabulated<T>(n, element_of<It, T>{first_ + start});
      compare_at(calls_, buffer, start,
                 (start == 0 ? aligned : unaligned) * static_cast<double>(blocks().get()));
    }
  }

 private:
  template <class F, class X>
  static answers answers_of(const F& f, const Policy& policy, X x, const stage<T>& s) {
    if constexpr (std::is_void_v<decltype(f(policy, x, s))>) {
      f(policy, x, s);
      return {};
    } else if constexpr (std::is_same_v<decltype(f(policy, x, s)), answers>) {
      return f(policy, x, s);
    } else {
      return {static_cast<int64>(f(policy, x, s))};
    }
  }

  It first_;
  Policy policy_;
  std::vector<call<T>> calls_;
};

inline auto digits() {
  return thrand::make_random_iterator(counted_key(), thrand::uniform_int<int>{0, 7});
}

// Associative, and not commutative.
struct last_odd {
  THRAND_HOST_DEVICE int operator()(int a, int b) const {
    return b % 2 != 0 ? b : (a % 2 != 0 ? a : b);
  }
};

// Predicates for numbers from 0 to 7.
template <int Least>
struct at_least {
  template <class T>
  THRAND_HOST_DEVICE bool operator()(const T& x) const {
    return x >= static_cast<T>(Least);
  }
};
using high = at_least<5>;
using never = at_least<102>;
using always = at_least<0>;

}  // namespace test

// A row of a table, with the names `e` for the policy, `x` for the range, `end` and `s`.
#define CALL_READING(reads, ...)                                  \
  table.add(                                                      \
      #__VA_ARGS__,                                               \
      []([[maybe_unused]] const auto& e, auto x, const auto& s) { \
        [[maybe_unused]] const auto end = x + s.n;                \
        return __VA_ARGS__;                                       \
      },                                                          \
      reads)
#define CALL(...) CALL_READING(1, __VA_ARGS__)

// The same for a call of CUB's, given what stands between its scratch memory and its stream.
#define CUB_CALL(name, ...)                                                         \
  CALL(thrand::run_cub(e, [&](void* scratch, std::size_t& bytes, cudaStream_t on) { \
    return cub::name(scratch, bytes, __VA_ARGS__, on);                              \
  }))
