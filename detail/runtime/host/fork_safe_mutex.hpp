#pragma once

#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <mutex>

namespace thrand::detail {

// A lock that another thread held at a fork would stay locked in the child. So a fork waits until
// no other thread holds one of these, and new takers wait for the fork. Shared libraries share the
// count, since a thread may hold the locks of two.
class __attribute__((visibility("default"))) fork_safe_mutex {
 public:
  void lock() {
    while (held_here == 0) {
      ++holders;
      if (forks == 0) break;
      --holders;
      while (forks != 0) sched_yield();
    }
    ++held_here;
    mutex_.lock();
  }

  void unlock() {
    mutex_.unlock();
    if (--held_here == 0) --holders;
  }

 private:
  static void before_fork() {
    ++forks;
    while (holders > (held_here != 0 ? 1 : 0)) sched_yield();
  }

  static void in_parent() { --forks; }

  static void in_child() {
    forks = 0;
    holders = held_here != 0 ? 1 : 0;
  }

  static inline std::atomic<int> holders = 0, forks = 0;
  static inline thread_local int held_here = 0;
  static inline const int registered = pthread_atfork(before_fork, in_parent, in_child);

  std::mutex mutex_;
};

}  // namespace thrand::detail
