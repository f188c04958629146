#pragma once

#include <thrand/detail/iterators/in_order.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/memory/scalar.hpp>
#include <thrand/random/device_key.hpp>
#include <thrand/random/generator.hpp>

#include <cstdint>

namespace thrand::detail {

template <class Engine>
struct generator_cell {
  using state_type = typename basic_generator<Engine>::state_type;

  generator_cell() = default;
  THRAND_DETAIL_INLINE explicit generator_cell(const state_type& from)
      : state{from}, current{basic_generator<Engine>{from}.next()} {}

  state_type state;
  basic_key<Engine> current;  // kept, so that no reader has to derive it
};

template <class Engine>
struct advance_cell {
  generator_cell<Engine>* cell;

  THRAND_HOST_DEVICE void operator()() const {
    *cell = generator_cell<Engine>{{cell->state.key, cell->state.count + 1}};
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// A generator whose state is in device memory, so that each replay of a graph can draw new
/// numbers. key() and then advance() is the host generator's next(), in stream order.
template <engine Engine>
class basic_device_generator {
 public:
  using key_type = basic_key<Engine>;
  using state_type = typename basic_generator<Engine>::state_type;

  basic_device_generator(const state_type& state, const exec_policy& exec)
      : cell_{cell{state}, exec} {}
  basic_device_generator(const key_type& k, const exec_policy& exec)
      : basic_device_generator{state_type{k}, exec} {}
  basic_device_generator(detail::integer auto seed, const exec_policy& exec)
      : basic_device_generator{key_type{seed}, exec} {}

  /// A view of whichever key is current when it is read. It lasts as long as the generator.
  [[nodiscard]] basic_device_key<Engine> key() const& {
    return basic_device_key<Engine>{&address()->current, owner_of(cell_)};
  }
  basic_device_key<Engine> key() const&& = delete;

  /// These run on the policy's stream, after the calls that read the key, and do not wait.
  void advance(const exec_policy& exec) {
    const detail::trace_range range{"device_generator: advance"};
    run(exec, detail::advance_cell<Engine>{address()});
  }

  void reseed(const exec_policy& exec, const state_type& state) {
    const detail::trace_range range{"device_generator: reseed"};
    run(exec, detail::store_value<cell>{cell{state}, address()});
  }
  void reseed(const exec_policy& exec, const key_type& k) { reseed(exec, state_type{k}); }
  void reseed(const exec_policy& exec, detail::integer auto seed) { reseed(exec, key_type{seed}); }

  /// For a host generator to go on from, or to save. Waits for the stream that it was made on.
  [[nodiscard]] state_type state() const { return cell_.get().state; }

 private:
  using cell = detail::generator_cell<Engine>;

  template <class Work>
  void run(exec_policy exec, const Work& work) {
    detail::in_order order{exec};
    order.writes(cell_);
    detail::run_once(exec, work);
  }

  [[nodiscard]] cell* address() const {
    detail::require(cell_.data() != nullptr, "thrand::device_generator: it has been moved from");
    return const_cast<cell*>(cell_.data());
  }

  scalar<cell> cell_;
};

using device_generator = basic_device_generator<philox4x32>;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
