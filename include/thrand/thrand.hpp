// All of thrand, and the Thrust algorithms that it has packet paths for.
#pragma once

#include <thrand/algorithms/fill_2d.hpp>
#include <thrand/algorithms/reduce_into.hpp>
#include <thrand/config.hpp>
#include <thrand/distributions/bernoulli.hpp>
#include <thrand/distributions/bits.hpp>
#include <thrand/distributions/distribution.hpp>
#include <thrand/distributions/normal.hpp>
#include <thrand/distributions/uniform.hpp>
#include <thrand/distributions/uniform_index.hpp>
#include <thrand/distributions/uniform_int.hpp>
#include <thrand/error.hpp>
#include <thrand/execution/backend.hpp>
#include <thrand/execution/event.hpp>
#include <thrand/execution/exec_policy.hpp>
#include <thrand/execution/fork_join.hpp>
#include <thrand/execution/stream.hpp>
#include <thrand/execution/stream_pool.hpp>
#include <thrand/execution/stream_ref.hpp>
#include <thrand/half.hpp>
#include <thrand/math.hpp>
#include <thrand/memory/allocator.hpp>
#include <thrand/memory/arena_resource.hpp>
#include <thrand/memory/async_resource.hpp>
#include <thrand/memory/default_resource.hpp>
#include <thrand/memory/limited_resource.hpp>
#include <thrand/memory/pool_resource.hpp>
#include <thrand/memory/resource_ref.hpp>
#include <thrand/memory/scalar.hpp>
#include <thrand/memory/statistics_resource.hpp>
#include <thrand/memory/system_resource.hpp>
#include <thrand/memory/uvector.hpp>
#include <thrand/random/device_generator.hpp>
#include <thrand/random/device_key.hpp>
#include <thrand/random/draws.hpp>
#include <thrand/random/element_engine.hpp>
#include <thrand/random/engine.hpp>
#include <thrand/random/generator.hpp>
#include <thrand/random/key.hpp>
#include <thrand/random/philox.hpp>
#include <thrand/random/random_iterator.hpp>
#include <thrand/random/serialize.hpp>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/algorithms/run_cub.hpp>
#endif

#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/for_each.h>
#include <thrust/inner_product.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
