// The four contracts that let one kernel read any range. A *source* is a range, taken apart into
// its leaves, which are random sequences and stored data, and the functors between them. Its
// *cursor* computes a few consecutive items at a time, which is one *load*. A *sink* takes each
// load. A *mode* says how a back end wants to read.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <concepts>
#include <cstdint>

namespace thrand::detail {

// Stand-ins, with which one contract is checked apart from the others.
struct any_cursor {
  template <class... Argument>
  THRAND_DETAIL_INLINE explicit any_cursor(const Argument&... /*ignored*/) {}
  THRAND_DETAIL_INLINE void load(int /*count*/) {}
  THRAND_DETAIL_INLINE int operator[](int /*i*/) const { return 0; }
  THRAND_DETAIL_INLINE void advance(std::uint32_t /*n*/) {}
};

struct any_functor {
  THRAND_DETAIL_INLINE int operator()(int x) const { return x; }
};

struct any_mode {
  static constexpr int items_per_load = 16;
  static constexpr bool aligned = false;
  static constexpr bool stores_vectors = false;
  template <class Sequence>
  using random_cursor = any_cursor;

  THRAND_DETAIL_INLINE static constexpr int loop_limit(int count) { return count; }

  THRAND_DETAIL_ANY_SPACE
  template <class F, class... X>
  THRAND_DETAIL_INLINE static decltype(auto) call(F& f, X&&... x) {
    return f(static_cast<X&&>(x)...);
  }
};

// Only a number that is known at compile time can be the argument.
template <int Value>
struct constant;

template <class C>
concept cursor = requires(C& c, int count, int i, std::uint32_t n) {
  // Computes the next `count` items, from 1 to the mode's `items_per_load`, and does not move.
  // Unless the mode is aligned, they may start within a packet.
  c.load(count);
  // Item i of that load. The user's functors are called here, once for each call.
  c[i];
  // Moves n positions on, a multiple of `items_per_load`.
  c.advance(n);
};

template <class M>
concept mode = requires(any_functor& f, int count) {
  // A multiple of the source's `packet_size`.
  typename constant<M::items_per_load>;
  // Whether every load is whole, starts on a packet, and starts on 16 bytes of each array.
  typename constant<M::aligned>;
  // Whether the mode has `store(out, items)`, which writes a whole load 16 bytes at a time.
  typename constant<M::stores_vectors>;
  // The bound for a loop over `count` items. On a GPU it is a constant, so that the loop unrolls.
  { M::loop_limit(count) } -> std::same_as<int>;
  // Calls a user's functor.
  M::call(f, count);
};

// A mode in which one thread reduces a whole range.
template <class M>
concept serial_mode = mode<M> && requires(any_cursor& loaded, int count, any_functor& op) {
  // The reduction tree over the items of one load.
  M::template reduce_load<int>(loaded, count, op);
};

// The same mode, for a cursor that a thread makes by itself and not with its whole GPU block.
template <class M>
struct mode_alone {
  using type = M;
};
template <class M>
  requires requires { typename M::alone; }
struct mode_alone<M> {
  using type = typename M::alone;
};

// A mode that can read a random sequence.
template <class M, class Sequence>
concept mode_for = mode<M> && cursor<typename M::template random_cursor<Sequence>>;

// A costly source may also have `shortcuts`, as a sampler does.
template <class S>
concept source = requires(const S& s, std::int64_t first, std::uint32_t offset, std::uint32_t n) {
  // The items that share work, such as the four floats of one Philox block. A leaf with more than
  // one also has `identity(f)`, which calls f with the members that decide its values.
  typename constant<S::packet_size>;
  // Whether neighbouring threads should take neighbouring loads.
  typename constant<S::reads_memory>;
  // Whether an item takes so much code that loads should be short.
  typename constant<S::is_costly>;
  // Whether a GPU takes longer to compute an item than to store it.
  typename constant<S::is_slower_than_memory>;
  // Whether reading may report a fault.
  typename constant<S::may_fault>;
  // Whether that aligned mode may read the n positions from `first`.
  { s.template is_aligned<any_mode>(first, n) } -> std::same_as<bool>;
  // A cursor at position first + offset. The call may wait for all threads of a GPU block, so it
  // makes the cursors of all leaves at once.
  s.template cursor<any_mode>(first, offset).advance(n);
};

// `sink_base` has a default for all but `take`. A sink may also have `take_directly(position,
// cursor, count)`, which the CPU tries before it loads. That returns whether it has taken the
// items.
template <class S>
concept sink = requires(S& s, std::int64_t position, any_cursor& loaded, int count) {
  // How many items it takes best at once.
  typename constant<S::vector_size>;
  // Whether taking may report a fault.
  typename constant<S::may_fault>;
  // Whether it has `open_block()` and `close_block()`, which all threads of a GPU block call before
  // and after their loads.
  typename constant<S::has_block_work>;
  requires !S::has_block_work || requires {
    &S::open_block;
    &S::close_block;
  };
  // The positions before the first at which an aligned mode may start.
  { s.lead() } -> std::same_as<int>;
  { s.is_aligned(position) } -> std::same_as<bool>;
  // Consumes the items that a cursor has loaded.
  s.template take<any_mode>(position, loaded, count);
};

static_assert(cursor<any_cursor> && mode<any_mode>);

}  // namespace thrand::detail
