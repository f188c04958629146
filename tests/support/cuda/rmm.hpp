// RMM's pool, whose header and type changed after 25.10.
#pragma once

#include <rmm/cuda_stream.hpp>
#include <rmm/device_uvector.hpp>
#include <rmm/exec_policy.hpp>

#if __has_include(<rmm/mr/pool_memory_resource.hpp>)
#include <rmm/mr/pool_memory_resource.hpp>
using rmm_pool = rmm::mr::pool_memory_resource;
#else
#include <rmm/mr/device/pool_memory_resource.hpp>
using rmm_pool = rmm::mr::pool_memory_resource<rmm::mr::device_memory_resource>;
#endif
