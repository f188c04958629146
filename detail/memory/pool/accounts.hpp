// Which stream may still be using each free extent of a pool, and until when.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/pool/extents.hpp>
#include <thrand/detail/runtime/stream_life.hpp>

#include <cstdint>
#include <memory>
#include <unordered_map>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// What one stream has freed. That stream may take all of it at once.
struct account {
  // Null for a foreign stream, which may vanish unseen and so needs an event at each free.
  std::shared_ptr<stream_life> life;
  event own_event;
  // Other streams may take what is `marked` after `mark`, and nothing that is `unmarked`.
  native_event mark = own_event;
  free_list marked;
  free_list unmarked;
  // The bytes that the pool has grown by for this stream.
  std::size_t grown = 0;

  // The list for extents that the stream's work so far may use.
  free_list& list_as_of_now(native_stream stream) {
    if (life) return unmarked;
    own_event.record(stream);
    mark = own_event;
    return marked;
  }
};

// Free lists, each with the account to wait for, if any.
using sources = std::unordered_map<free_list*, account*>;

THRAND_DETAIL_ON_USE
class accounts {
 public:
  explicit accounts(extents<>& all) : extents_{all} {}

  // What no stream uses.
  free_list idle;

  // The stream is not being captured.
  account& of(native_stream stream) {
    // A living thrand::stream is known by its handle, which spares a call to CUDA.
    const auto known = of_handle_.find(stream);
    if (known != of_handle_.end() && known->second->life->alive()) return *known->second;
    // Or streams that come and go would leave accounts behind without end.
    if (of_id_.size() >= sweep_at_) {
      sweep(nullptr);
      sweep_at_ = 2 * of_id_.size() + 16;
    }
    const auto [entry, is_new] = of_id_.try_emplace(stream_id(stream));
    account& found = entry->second;
    if (is_new) found.life = stream_life::find(stream);
    if (found.life && found.life->handle() == stream) of_handle_[stream] = &found;
    return found;
  }

  // Makes idle what other streams are done with.
  void sweep(const account* mine) {
    for (auto entry = of_id_.begin(); entry != of_id_.end();) {
      account& other = entry->second;
      // A mark stays put until it has passed, or a busy stream would never reach one.
      if (&other != mine && retire(other) && mark(other)) retire(other);
      const bool spent = &other != mine && other.marked.empty() && other.unmarked.empty() &&
                         !(other.life && other.life->alive());
      if (spent && other.life) {
        const auto cached = of_handle_.find(other.life->handle());
        if (cached != of_handle_.end() && cached->second == &other) of_handle_.erase(cached);
      }
      entry = spent ? of_id_.erase(entry) : std::next(entry);
    }
  }

  // What an account's stream can take with no wait.
  sources ready_for(account& mine) {
    return {{&idle, nullptr}, {&mine.marked, nullptr}, {&mine.unmarked, nullptr}};
  }

  // What it can take by waiting for other streams.
  sources reachable_by(account& mine) {
    sources all = ready_for(mine);
    for (auto& [id, other] : of_id_) {
      if (&other != &mine && mark(other)) all.emplace(&other.marked, &other);
    }
    return all;
  }

 private:
  // Whether the account has nothing marked any more.
  bool retire(account& other) {
    if (!other.marked.empty() && !has_passed(other.mark)) return false;
    extents_.put_all(other.marked, idle);
    return true;
  }

  // Whether it has nothing unmarked any more.
  bool mark(account& other) {
    if (other.unmarked.empty()) return true;
    other.mark = other.life->mark(other.own_event);
    if (other.mark == nullptr) {
      extents_.put_all(other.marked, other.unmarked);
      return false;
    }
    extents_.put_all(other.unmarked, other.marked);
    return true;
  }

  extents<>& extents_;
  std::unordered_map<std::uint64_t, account> of_id_;
  std::unordered_map<native_stream, account*> of_handle_;
  std::size_t sweep_at_ = 16;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
