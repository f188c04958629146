// Aligned modes that only some sources have, and how a kernel picks one.
#pragma once

#include <thrand/detail/distributions/shortcut.hpp>
#include <thrand/detail/kernels/cuda/modes.hpp>

#include <type_traits>
#include <utility>

namespace thrand::detail {

// A random source brings these, as it does those of modes.hpp.
template <class Sequence, int Items, int LeadWords>
class shifted_cursor;
template <class Sequence>
struct leads_of;
template <class Sequence, int Items, class Shortcut, class Kernel>
class shortcut_cursor;

template <class... Mode>
struct mode_list {
  template <class... More>
  THRAND_DETAIL_INLINE mode_list<Mode..., More...> operator+(mode_list<More...> /*later*/) const {
    return {};
  }
};

// Calls `reads_in(mode)` for each, until one returns true.
THRAND_DETAIL_ANY_SPACE
template <class... Mode, class ReadsIn>
THRAND_DETAIL_INLINE bool any_mode_of(mode_list<Mode...> /*each*/,
                                      [[maybe_unused]] const ReadsIn& reads_in) {
  return (reads_in(Mode{}) || ...);
}

template <class T>
concept travels_between_threads = std::is_trivially_copyable_v<T> && sizeof(T) <= 16;

// Random sequences may start within a packet.
template <int Items, int TableCopies, class Kernel, int LeadWords>
struct shifted_mode : kernel_mode<Items, true, TableCopies, Kernel> {
  static constexpr bool is_by_warp = true;
  static constexpr bool has_set_up = true;

  template <class Sequence>
  using placed = typename kernel_mode<Items, true, TableCopies, Kernel>::template placed<Sequence>;
  template <class Sequence>
  using random_cursor = std::conditional_t<travels_between_threads<typename Sequence::value_type>,
                                           shifted_cursor<placed<Sequence>, Items, LeadWords>,
                                           aligned_cursor<placed<Sequence>, Items>>;
};

template <class Source>
concept few_leads = leads_of<typename Source::plain_sequence>::count <= 4;

template <int Items, int TableCopies, class Kernel, int Step, int... I>
THRAND_DETAIL_INLINE auto modes_by_lead(std::integer_sequence<int, I...> /*each*/) {
  return mode_list<shifted_mode<Items, TableCopies, Kernel, (I + 1) * Step>...>{};
}

// A sequence alone is so little code that each of a few leads can have a loop of its own.
template <class Source, int Items, int TableCopies, class Kernel>
THRAND_DETAIL_INLINE auto shifted_modes() {
  if constexpr (Source::packet_size == 1 || Source::is_costly) {
    return mode_list<>{};
  } else if constexpr (few_leads<Source>) {
    using leads = leads_of<typename Source::plain_sequence>;
    return modes_by_lead<Items, TableCopies, Kernel, leads::step>(
        std::make_integer_sequence<int, leads::count>{});
  } else {
    return mode_list<shifted_mode<Items, TableCopies, Kernel, 0>>{};
  }
}

// The one sampler takes a shortcut. All threads of a block make their cursors together, once.
template <int Items, class Shortcut, class Kernel>
struct shortcut_mode : kernel_mode<Items, true> {
  static constexpr bool has_set_up = true;

  template <class Sequence>
  using random_cursor = std::conditional_t<Sequence::packet_size == 1,
                                           shortcut_cursor<Sequence, Items, Shortcut, Kernel>,
                                           aligned_cursor<Sequence, Items>>;
};

template <int Items, class Kernel, class... Shortcut>
THRAND_DETAIL_INLINE auto shortcut_modes(shortcut_list<Shortcut...> /*each*/) {
  return mode_list<shortcut_mode<max_of(Items, Shortcut::items), Shortcut, Kernel>...>{};
}

// Calls `read(mode)` in the first of the modes that `fits`, and returns whether one does.
template <class Modes, class Fits, class Read>
__device__ __forceinline__ bool read_if_any_fits(Modes modes, const Fits& fits, const Read& read) {
  return any_mode_of(modes, [&](auto mode) {
    if (!fits(mode)) return false;
    read(mode);
    return true;
  });
}

}  // namespace thrand::detail
