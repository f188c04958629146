#pragma once

#include <thrand/execution/exec_policy.hpp>

// What each of the shared libraries offers.
struct plugin {
  thrand::resource_ref (*default_resource)();
  // Gives the stream a fill of so many coins, and does not wait.
  void (*toss)(const thrand::exec_policy& exec, double p, bool* out, int n);
};
