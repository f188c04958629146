// Writes the rows of a random tensor on the GPU. A thread computes whole packets, also past the
// ends of its row. Where those do not line up with the output's vectors, it passes values on.
#pragma once

#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/fusion/tensor_rows.hpp>
#include <thrand/detail/kernels/cuda/row_tuning.hpp>
#include <thrand/detail/kernels/cuda/rows.hpp>
#include <thrand/detail/kernels/cuda/special_modes.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// Moves each load of a team on by up to 15 bytes. Those that fall off go to the next thread, or
// from the last to the first one's next load.
class team_shifter {
 public:
  __device__ __forceinline__ team_shifter(row_team team, std::uint32_t bytes)
      : left_{(static_cast<int>(threadIdx.x) - team.member) +
              ((team.member - 1) & (team.size - 1))},
        is_last_{team.member == team.size - 1},
        bytes_{bytes} {}

  // All threads of the warp call it.
  template <class T, int Items>
  __device__ __forceinline__ void shift(T (&items)[Items]) {
    constexpr int words = sizeof items / 4;
    constexpr int lead = sizeof(T) == 8 ? 2 : (sizeof(T) == 4 ? 3 : 4);
    std::uint32_t row[4 + words]{};
    memcpy(row + 4, items, sizeof items);
    THRAND_DETAIL_UNROLL
    for (int i = 4 - lead; i < 4; ++i) {
      row[i] = __shfl_sync(~0U, is_last_ ? kept_[i] : row[words + i], left_);
      kept_[i] = row[words + i];
    }
    // One power of two at a time, since a register cannot be chosen by index.
    THRAND_DETAIL_UNROLL
    for (int by = 2; by >= (sizeof(T) == 8 ? 2 : 1); --by) {
      THRAND_DETAIL_UNROLL
      for (int i = words + 3; i >= by; --i) row[i] = (bytes_ & 4 * by) != 0 ? row[i - by] : row[i];
    }
    if constexpr (sizeof(T) < 4) {
      THRAND_DETAIL_UNROLL
      for (int i = words + 3; i >= 4; --i) row[i] = __funnelshift_l(row[i - 1], row[i], 8 * bytes_);
    }
    memcpy(static_cast<void*>(items), row + 4, sizeof items);
  }

 private:
  int left_;
  bool is_last_;
  std::uint32_t bytes_;
  std::uint32_t kept_[4]{};
};

// `sources(key)` is the source of the key with that number.
template <class Sources, class Rows, class Sink>
struct store_rows_job {
  using source_type = decltype(std::declval<const Sources&>()(0));
  using tuning = consume_tuning<source_type, Sink>;
  using kernel = kernel_of<store_rows_job>;
  using modes =
      decltype(shortcut_modes<tuning::items_per_load, kernel>(shortcuts_of<source_type>{}) +
               mode_list<
                   kernel_mode<tuning::items_per_load, true, tuning::table_copies, kernel>>{});
  static constexpr int packet = source_type::packet_size;
  static constexpr int vector = Sink::vector_size;
  static constexpr bool may_fault = tuning::may_fault || Sources::may_fault;
  static constexpr int resident_blocks = resident_blocks_of<Sources>;

  Sources sources;
  Rows rows;
  decltype(Sink::out) out;

  __device__ __forceinline__ void operator()(row_team team, const row_part& part) const {
    const tensor_place place = rows[part.row].after(part.first, {1, rows.stride()});
    const source_type source = sources(place.key);
    const auto size = static_cast<int>(part.size);
    const auto skip = static_cast<int>(place.from & (packet - 1));

    const auto fits = [&]<class Mode>(Mode /*aligned*/) {
      const bool own = source.template is_aligned<Mode>(place.from - skip, skip + size);
      return __syncthreads_and(own || size == 0) != 0;
    };
    const auto read = [&]<class Mode>(Mode /*aligned*/) {
      write(team,
            source.template cursor<Mode>(place.from - skip, team.member * Mode::items_per_load),
            place.to, skip, size, Mode{});
    };
    if (read_if_any_fits(modes{}, fits, read)) return;
    THRAND_DETAIL_NO_UNROLL
    for (int i = team.member; i < size; i += team.size) {
      auto values = source.template cursor<kernel_mode<packet, false>>(place.from + i, 0);
      values.load(1);
      detail::write_at(out, place.to + i * rows.stride(), values[0]);
    }
  }

 private:
  // The cursor starts `skip` elements before the part.
  template <class Cursor, class Mode>
  __device__ __forceinline__ void write(row_team team, Cursor values, std::int64_t to, int skip,
                                        int size, Mode /*aligned*/) const {
    constexpr int items = Mode::items_per_load;
    const int round = team.size * items;
    int column = team.member * items - skip;
    if constexpr (items == 1) {
      THRAND_DETAIL_NO_UNROLL
      for (; column < size; column += round, values.advance(round)) {
        values.load(1);
        detail::write_at(out, to + column * rows.stride(), values[0]);
      }
    } else if constexpr (vector == 1 || items % vector != 0) {
      THRAND_DETAIL_NO_UNROLL
      for (; column < size; column += round, values.advance(round)) {
        values.load(items);
        write_singly<items>(values, to, column, size);
      }
    } else {
      using element = value_of<decltype(out)>;
      const auto address = reinterpret_cast<std::uintptr_t>(out + to) - skip * sizeof(element);
      const bool is_dense = rows.stride() == 1 && address % sizeof(element) == 0;
      const auto bytes = static_cast<std::uint32_t>(is_dense ? address % vector_bytes : 0);
      const bool shifts = __any_sync(~0U, bytes != 0) != 0;
      team_shifter shifter{team, bytes};
      column -= static_cast<int>(bytes / sizeof(element));
      const auto whole = static_cast<std::uint32_t>(is_dense ? max_of(size - items + 1, 0) : 0);
      element* const row = out + to;
      const auto is_whole = [&] { return static_cast<std::uint32_t>(column) < whole; };
      const auto next_load = [&](element(&load)[items]) {
        values.load(items);
        iterator_sink<element*>{{}, load}.template take<Mode>(0, values, items);
      };
      // Where a load is quick, the tests of the second loop would show.
      if (!source_type::is_costly && !Mode::has_set_up && !shifts &&
          __all_sync(~0U, column >= 0) != 0) {
        THRAND_DETAIL_NO_UNROLL
        for (element* at = row + column; is_whole();
             at += round, column += round, values.advance(round)) {
          element load[items];
          next_load(load);
          Mode::store(at, load);
        }
      }
      THRAND_DETAIL_NO_UNROLL
      for (; __any_sync(~0U, column < size) != 0; column += round, values.advance(round)) {
        element load[items];
        next_load(load);
        if (shifts) shifter.shift(load);
        if (is_whole()) [[likely]] {
          Mode::store(row + column, load);
        } else {
          write_singly<items>(load, to, column, size);
        }
      }
    }
  }

  template <int Items, class Load>
  __device__ __forceinline__ void write_singly(Load& load, std::int64_t to, int column,
                                               int size) const {
    to += column * rows.stride();
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Items; ++i, to += rows.stride()) {
      if (static_cast<std::uint32_t>(column + i) < static_cast<std::uint32_t>(size))
        detail::write_at(out, to, load[i]);
    }
  }
};

template <class... Mode>
constexpr int longest_load(mode_list<Mode...> /*each*/) {
  return max_of(Mode::items_per_load...);
}

template <gpu_policy Policy, class Sources, class Rows, class Sink>
void store_rows_on(Policy& policy, const Sources& sources, const Rows& rows, const Sink& sink) {
  using job = store_rows_job<Sources, Rows, Sink>;
  constexpr int items = longest_load(typename job::modes{});
  const bool is_aligned = rows.keeps_alignment(job::packet, rows.stride() == 1 ? job::vector : 1) &&
                          (rows.stride() != 1 || sink.is_aligned(rows[0].to));
  const int set_up = has_shortcuts<typename job::source_type> ? items : 0;
  const row_plan plan = plan_to_store(rows.extent(), items,
                                      job::tuning::per_thread(rows.extent().size(), set_up) / items,
                                      is_aligned, rows.is_transposed());
  launch_rows(policy, job{sources, rows, sink.out}, plan.parts, plan.team);
  wait_if_blocking(policy);
}

}  // namespace thrand::detail
