/// @file
/// Sobol's low-discrepancy points, in all their forms. thrand.hpp leaves this header out, for the
/// size of its table.
#pragma once

#include <thrand/algorithms/sobol_estimate.hpp>
#include <thrand/random/brownian_bridge.hpp>
#include <thrand/random/sobol_draws.hpp>
#include <thrand/random/sobol_iterator.hpp>
#include <thrand/views/brownian_bridge.hpp>
#include <thrand/views/sobol.hpp>
