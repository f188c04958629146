// A forked child has only the thread that called fork. GCC's OpenMP would wait there for the
// parent's idle threads, and TBB for a lock that one of them held. So those threads end before a
// fork, and each process starts its own at its next loop.
#pragma once

#include <thrust/detail/config.h>

#include <pthread.h>
#ifdef _OPENMP
#include <omp.h>
#endif
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
#include <tbb/global_control.h>
#endif

#include <new>

namespace thrand::detail {

#ifdef _OPENMP
inline void end_openmp_threads() { omp_pause_resource_all(omp_pause_soft); }

inline const int openmp_fork_handler = pthread_atfork(end_openmp_threads, nullptr, nullptr);
#endif

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
inline void end_tbb_threads() {
  tbb::task_scheduler_handle scheduler{tbb::attach{}};
  tbb::finalize(scheduler, std::nothrow);
}

inline const int tbb_fork_handler = pthread_atfork(end_tbb_threads, nullptr, nullptr);
#endif

}  // namespace thrand::detail
