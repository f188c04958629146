// A benchmark is named work/contender, and layout.py gives it a place in a table. Contenders named
// peer:variant count as one peer, at its best.
#pragma once

#include "context.hpp"

#include <thrand/thrand.hpp>

#include <benchmark/benchmark.h>

#include <concepts>
#include <cstdint>
#include <string>

namespace bench {

// Times, by the wall clock, the function that `set_up()` returns. It must wait for its own work.
// `items` is a number, or a function that counts them afterwards.
template <class Items, class SetUp>
void add(const std::string& work, const std::string& contender, Items items, SetUp set_up,
         bool latency = false) {
  const auto measure = [=](benchmark::State& state) {
    auto run = set_up();
    run();
    for ([[maybe_unused]] auto iteration : state) run();
    if constexpr (std::invocable<Items>) {
      state.SetItemsProcessed(state.iterations() * items());
    } else {
      state.SetItemsProcessed(state.iterations() * items);
    }
    state.counters["latency"] = latency ? 1 : 0;
    state.SetLabel(thrand::backend_name());
  };
  benchmark::RegisterBenchmark((work + '/' + contender).c_str(), measure)->UseRealTime();
}

// The same, reported as the time of each of `jobs`.
template <class SetUp>
void add_latency(const std::string& work, const std::string& contender, int jobs, SetUp set_up) {
  add(work, contender, jobs, set_up, true);
}

struct square {
  template <class T>
  THRAND_HOST_DEVICE T operator()(T x) const {
    return x * x;
  }
};

}  // namespace bench
