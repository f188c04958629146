// From a distribution to its entry in the table.
#pragma once

#include "../fill.hpp"
#include "../parameter_source.hpp"

#include <thrand/detail/algorithms/fill_tensor.hpp>
#include <thrand/device.hpp>
#include <thrand/random/device_key.hpp>
#include <thrand/random/per_element.hpp>

#include <cuda/std/tuple>
#include <utility>

namespace thrand::c {

// Gives an element its value, from its share of the key's bits and its own parameters.
template <class Dist>
struct draw_in_row {
  using result_type = typename Dist::result_type;

  key k;
  row_span row;

  template <class Mode, class Share, class... Parameter>
  [[nodiscard]] THRAND_DETAIL_INLINE result_type apply(const Share& share, int64 position,
                                                       Parameter... x) const {
    const auto draw = [&] {
      return detail::value_of_bits(k, Dist(x...), share, static_cast<std::uint64_t>(position));
    };
    const auto element = [&] { return row.order + row.nearest_column(position); };
#ifdef __CUDA_ARCH__
    // The constructor checks too, and a GPU would do it twice. There a bad float is NaN.
    if constexpr (detail::real<result_type>) {
      const result_type value = draw();
      if (!detail::is_nan(value)) [[likely]]
        return value;
      return refuse(element(), x...);
    }
#endif
    return Dist::problem(x...) == nullptr ? draw() : refuse(element(), x...);
  }

  template <class... Parameter>
  THRAND_DETAIL_COLD static result_type refuse(int64 element, Parameter... x) {
    detail::report_fault(Dist::problem(x...), element);
    return detail::invalid_value<result_type>();
  }
};

// Left to the compiler, quick draws of floats take so many registers that too few threads are left
// to hide the reading. Measured on Hopper.
template <class Dist>
inline constexpr bool wants_threads =
    !samples<Dist> && std::is_same_v<typename Dist::result_type, float>;

template <class Dist, class Source>
struct only_row : detail::later_source<Source> {
  static constexpr int resident_blocks = wants_threads<Dist> ? 5 : 0;
};

template <class Dist, class... Parameter>
struct source_of_row {
  static constexpr bool may_fault = true;
  static constexpr int resident_blocks = wants_threads<Dist> ? 4 : 0;

  walk starts;
  int64 columns;
  key_list keys;
  cuda::std::tuple<parameter_source<Parameter>...> parameters;

  THRAND_DETAIL_INLINE auto operator()(int64 row) const {
    return from(starts.at(row), std::index_sequence_for<Parameter...>{});
  }

  template <std::size_t... I>
  [[nodiscard]] THRAND_DETAIL_INLINE auto from(const place& start,
                                               std::index_sequence<I...> /*each*/) const {
    const row_span row{start[in_sequence], start[in_order], columns};
    const key k = keys(start[in_keys]);
    return detail::map(draw_in_row<Dist>{k, row},
                       detail::source_of(k, detail::shares_for<Dist>(), 0),
                       detail::position_source<int64>{},
                       cuda::std::get<I>(parameters).along(row, start[in_inputs + I])...);
  }
};

// Whether the output is one run of one sequence. A GPU then takes a faster kernel than that for
// rows.
inline bool is_flat(const detail::tensor_rows<most_axes>& rows) {
  return rows.extent().rows == 1 && rows.stride() == 1;
}

template <class Dist>
void fill_alike(const fill_call& call, const Dist& dist) {
  auto* const out = static_cast<typename Dist::result_type*>(call.out.data);
  const auto rows = rows_of(call.places);
  if constexpr (!detail::host_is_device) {
    const auto from = [&](const auto& k) {
      const auto first = static_cast<std::uint64_t>(call.places.start[in_sequence]);
      detail::store(*call.exec, detail::source_of(k, dist, first), rows.extent().columns, out);
    };
    if (is_flat(rows) && call.keys.words == nullptr) return from(call.keys.one);
    if constexpr (!samples<Dist>) {
      const key* const whole = call.keys.first_as_key();
      if (is_flat(rows) && whole != nullptr) return from(device_key{whole});
    }
  }
  detail::store_rows(*call.exec, detail::source_of_key<key_list, Dist>{call.keys, dist}, rows,
                     detail::make_sink(out));
}

template <class Dist, class... Parameter>
void fill_each(const fill_call& call, const numbered_rows& cut,
               const parameter_source<Parameter>&... parameters) {
  auto* const out = static_cast<typename Dist::result_type*>(call.out.data);
  const source_of_row<Dist, Parameter...> sources{
      cut.starts, cut.columns, call.keys, {parameters...}};
  if constexpr (!detail::host_is_device) {
    if (is_flat(cut.rows) && call.keys.words == nullptr) {
      const only_row<Dist, decltype(sources(0))> all{{sources(0), call.places.start[in_sequence]}};
      detail::store(*call.exec, all, cut.columns, out);
      return;
    }
  }
  detail::store_rows(*call.exec, sources, cut.rows, detail::make_sink(out));
}

template <class Dist, class... Parameter, std::size_t... I>
void fill_with(const fill_call& call, std::index_sequence<I...> /*each*/) {
  using cuda::std::get;
  bool fits = true;  // NOLINT(misc-const-correctness): only without parameters
  [[maybe_unused]] const cuda::std::tuple<Parameter...> x{
      call.parameters[I].template number<Parameter>(fits)...};
  detail::require(fits, integer_past_range);
  if constexpr (sizeof...(I) != 0) {
    if ((call.parameters[I].is_array() || ...)) {
      if (call.exec == nullptr) return;
      const numbered_rows cut{call.places};
      return fill_each<Dist>(call, cut,
                             parameter_source<Parameter>{call.parameters[I].array, get<I>(x),
                                                         cut.step[in_inputs + I]}...);
    }
  }
  const Dist dist{get<I>(x)...};
  if (call.exec != nullptr) fill_alike(call, dist);
}

template <class Dist, class... Parameter>
void fill_from(const fill_call& call) {
  fill_with<Dist, Parameter...>(call, std::index_sequence_for<Parameter...>{});
}

// nvcc would see through a plain alias, and lose the pack.
template <class T, class Ignored>
using once_for = std::conditional_t<std::is_void_v<Ignored>, void, T>;

// `Parameter` are the types of the constructor's arguments.
template <class Dist, class... Parameter>
family entry(const char* name, once_for<const char*, Parameter>... parameters) {
  return {name,
          {parameters...},
          sizeof...(Parameter),
          {detail::integer<Parameter>...},
          type_of<typename Dist::result_type>,
          fill_from<Dist, Parameter...>};
}

// For float and double, with parameters of the same type.
template <template <class> class Family, class... Name>
void add_real(family_list& all, const char* name, Name... parameters) {
  all.push_back(entry<Family<float>, once_for<float, Name>...>(name, parameters...));
  all.push_back(entry<Family<double>, once_for<double, Name>...>(name, parameters...));
}

// For half and bfloat16, with floats for parameters.
template <template <class> class Family, class... Name>
void add_narrow(family_list& all, const char* name, Name... parameters) {
  all.push_back(entry<Family<half>, once_for<float, Name>...>(name, parameters...));
  all.push_back(entry<Family<bfloat16>, once_for<float, Name>...>(name, parameters...));
}

template <template <class> class Family, class... Parameter, class... Name>
void add_whole(family_list& all, const char* name, Name... parameters) {
  all.push_back(entry<Family<std::int32_t>, Parameter...>(name, parameters...));
  all.push_back(entry<Family<int64>, Parameter...>(name, parameters...));
}

}  // namespace thrand::c
