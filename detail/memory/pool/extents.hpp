// The geometry of a pool: chunks cut into extents, each in use or on one free list. It knows
// nothing of streams.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/pool/free_list.hpp>
#include <thrand/detail/runtime/memory_rules.hpp>

#include <cstddef>
#include <unordered_map>
#include <utility>

namespace thrand::detail {

// Neighbours from `first` up to `end`, which is null at the end of a chunk.
struct extent_run {
  extent* first = nullptr;
  extent* end = nullptr;
  std::size_t size = 0;
};

THRAND_DETAIL_ON_USE
class extents {
 public:
  // One extent, in use. It stays the first of its chunk.
  extent& add_chunk(void* address, std::size_t size) {
    return make(static_cast<char*>(address), size);
  }

  void remove_chunk(extent& first) {
    for (extent* each = &first; each != nullptr;) {
      if (each->list != nullptr) each->list->remove(*each);
      void* const address = std::exchange(each, each->after)->address;
      all_.erase(address);
    }
  }

  // A close fit on a list, or null. The size is a multiple of the default alignment.
  void* carve(free_list& list, std::size_t size, std::size_t alignment) {
    extent* const fit = list.fit(size + slack(alignment));
    if (fit == nullptr) return nullptr;
    extent& front = *fit;
    const std::size_t skip = padding(front.address, alignment);
    if (skip == 0) return take(front, size);
    take(front, skip);
    void* const address = take(*front.after, size);
    list.add(front);
    return address;
  }

  // Null unless the address is that of an extent in use.
  extent* in_use(void* address) {
    const auto found = all_.find(address);
    return found == all_.end() || found->second.list != nullptr ? nullptr : &found->second;
  }

  // Puts an extent on a list, merged with its neighbours there, and returns the merged one.
  extent& put(extent& freed, free_list& list) noexcept {
    if (freed.list != nullptr) freed.list->remove(freed);
    extent* merged = &freed;
    if (freed.after != nullptr && freed.after->list == &list) {
      list.remove(*freed.after);
      absorb_next(freed);
    }
    if (freed.before != nullptr && freed.before->list == &list) {
      merged = freed.before;
      list.remove(*merged);
      absorb_next(*merged);
    }
    list.add(*merged);
    return *merged;
  }

  void put_all(free_list& from, free_list& to) noexcept {
    while (extent* const each = from.first()) put(*each, to);
  }

 private:
  extent& make(char* address, std::size_t size) {
    if (!spare_) return all_[address] = {address, size};
    spare_.key() = address;
    return all_.insert(std::move(spare_)).position->second = {address, size};
  }

  // Takes the front of a free extent into use, and leaves the rest on its list.
  void* take(extent& front, std::size_t size) {
    free_list& list = *front.list;
    extent* const rest =
        front.size > size ? &make(front.address + size, front.size - size) : nullptr;
    list.remove(front);
    if (rest != nullptr) {
      front.size = size;
      rest->before = &front;
      rest->after = std::exchange(front.after, rest);
      if (rest->after != nullptr) rest->after->before = rest;
      list.add(*rest);
    }
    return front.address;
  }

  void absorb_next(extent& front) noexcept {
    const extent& next = *front.after;
    front.size += next.size;
    front.after = next.after;
    if (front.after != nullptr) front.after->before = &front;
    spare_ = all_.extract(next.address);
  }

  std::unordered_map<void*, extent> all_;
  // The last one merged away, which spares the next split a call to the heap.
  std::unordered_map<void*, extent>::node_type spare_;
};

// The shortest run of at least `size` bytes whose extents are all on the given lists, or an empty
// one. It takes time linear in the lists.
template <class Lists>
extent_run shortest_run(const Lists& lists, std::size_t size) {
  const auto usable = [&](const extent* e) { return e != nullptr && lists.contains(e->list); };
  extent_run best;
  for (const auto& [list, owner] : lists) {
    for (extent* start = list->first(); start != nullptr; start = list->next(*start)) {
      if (usable(start->before)) continue;
      for (extent_run run{start, start}; usable(run.end);) {
        run.size += std::exchange(run.end, run.end->after)->size;
        while (run.size - run.first->size >= size) {
          run.size -= std::exchange(run.first, run.first->after)->size;
        }
        if (run.size >= size && (best.size == 0 || run.size < best.size)) best = run;
      }
    }
  }
  return best;
}

}  // namespace thrand::detail
