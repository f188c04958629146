// The geometry of a pool: chunks cut into extents, each in use or on one free list. It knows
// nothing of streams.
#pragma once

#include <thrand/detail/memory_rules.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>

namespace thrand::detail {

struct extent;

// By size, then address.
using free_list = std::map<std::pair<std::size_t, std::uintptr_t>, extent*>;

struct extent {
  char* address = nullptr;
  std::size_t size = 0;
  // Its neighbours within the chunk.
  extent* before = nullptr;
  extent* after = nullptr;
  // Null while it is in use. It then holds its entry, so that freeing allocates nothing.
  free_list* list = nullptr;
  free_list::iterator entry{};
  free_list::node_type unlisted{};
};

// Neighbours from `first` up to `end`, which is null at the end of a chunk.
struct extent_run {
  extent* first = nullptr;
  extent* end = nullptr;
  std::size_t size = 0;
};

class extents {
 public:
  // One extent, in use. It stays the first of its chunk.
  extent& add_chunk(void* address, std::size_t size) {
    return make(static_cast<char*>(address), size);
  }

  void remove_chunk(extent& first) {
    for (extent* each = &first; each != nullptr;) {
      if (each->list != nullptr) unlink(*each);
      void* const address = std::exchange(each, each->after)->address;
      all_.erase(address);
    }
  }

  // The best fit on a list, or null. The size is a multiple of the default alignment.
  void* carve(free_list& list, std::size_t size, std::size_t alignment) {
    const auto fit = list.lower_bound({size + slack(alignment), 0});
    if (fit == list.end()) return nullptr;
    extent& front = *fit->second;
    const std::size_t skip = padding(front.address, alignment);
    if (skip == 0) return take(front, size);
    take(front, skip);
    void* const address = take(*front.after, size);
    link(front, list);
    return address;
  }

  // Null unless the address is that of an extent in use.
  extent* in_use(void* address) {
    const auto found = all_.find(address);
    return found == all_.end() || found->second.list != nullptr ? nullptr : &found->second;
  }

  // Puts an extent on a list, merged with its neighbours there, and returns the merged one.
  extent& put(extent& freed, free_list& list) noexcept {
    if (freed.list != nullptr) unlink(freed);
    extent* merged = &freed;
    if (freed.after != nullptr && freed.after->list == &list) {
      unlink(*freed.after);
      absorb_next(freed);
    }
    if (freed.before != nullptr && freed.before->list == &list) {
      merged = freed.before;
      unlink(*merged);
      absorb_next(*merged);
    }
    link(*merged, list);
    return *merged;
  }

  void put_all(free_list& from, free_list& to) noexcept {
    while (!from.empty()) put(*from.begin()->second, to);
  }

 private:
  extent& make(char* address, std::size_t size) {
    extent* made = nullptr;
    if (spare_) {
      spare_.key() = address;
      made = &all_.insert(std::move(spare_)).position->second;
    } else {
      free_list one{{{}, nullptr}};
      made = &all_.emplace(address, extent{.unlisted = one.extract(one.begin())}).first->second;
    }
    made->address = address;
    made->size = size;
    made->before = made->after = nullptr;
    return *made;
  }

  // Takes the front of a free extent into use, and leaves the rest on its list.
  void* take(extent& front, std::size_t size) {
    free_list& list = *front.list;
    extent* const rest =
        front.size > size ? &make(front.address + size, front.size - size) : nullptr;
    unlink(front);
    if (rest != nullptr) {
      front.size = size;
      rest->before = &front;
      rest->after = std::exchange(front.after, rest);
      if (rest->after != nullptr) rest->after->before = rest;
      link(*rest, list);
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

  static void link(extent& which, free_list& list) noexcept {
    which.unlisted.key() = {which.size, reinterpret_cast<std::uintptr_t>(which.address)};
    which.unlisted.mapped() = &which;
    which.entry = list.insert(list.end(), std::move(which.unlisted));
    which.list = &list;
  }

  static void unlink(extent& which) noexcept {
    which.unlisted = std::exchange(which.list, nullptr)->extract(which.entry);
  }

  std::unordered_map<void*, extent> all_;
  // The last one merged away, which spares the next split two calls to the heap.
  std::unordered_map<void*, extent>::node_type spare_;
};

// The shortest run of at least `size` bytes whose extents are all on the given lists, or an empty
// one. It takes time linear in the lists.
template <class Lists>
extent_run shortest_run(const Lists& lists, std::size_t size) {
  const auto usable = [&](const extent* e) { return e != nullptr && lists.contains(e->list); };
  extent_run best;
  for (const auto& [list, owner] : lists) {
    for (const auto& [key, start] : *list) {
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
