// Thrust finds the implementation of an algorithm by argument-dependent lookup. These overloads are
// found through any iterator with a random leaf, and win because they take the policy's own type.
// The algorithms that are not among them, such as any_of, call one that is.
#pragma once

#include <thrand/detail/iterators/thrust/copies.hpp>
#include <thrand/detail/iterators/thrust/keyed.hpp>
#include <thrand/detail/iterators/thrust/reductions.hpp>
#include <thrand/detail/iterators/thrust/scans.hpp>
#include <thrand/detail/iterators/thrust/searches.hpp>
#include <thrand/detail/iterators/thrust/selections.hpp>
#include <thrand/detail/iterators/thrust/transforms.hpp>

#ifdef __CUDACC__
#include <thrand/detail/iterators/cuda/cub_loads.hpp>
#include <thrand/detail/iterators/cuda/cub_reduce.hpp>
#include <thrand/detail/iterators/cuda/cub_transform.hpp>
#include <thrand/detail/iterators/cuda/left_to_cub.hpp>
#endif
