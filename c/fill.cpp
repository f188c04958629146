#include "fill.hpp"

#include <thrand/algorithms/fill.hpp>

#include <algorithm>
#include <map>
#include <string_view>

namespace thrand::c {
namespace {

const family_list& forms_of(const char* name) {
  // Never destroyed, since another thread may still draw at exit.
  static const auto* const by_name = [] {
    family_list all;
    for (const auto add :
         {add_uniforms, add_inversions, add_gammas, add_rejections, add_counts, add_long_tails}) {
      add(all);
    }
    auto* const table = new std::map<std::string_view, family_list>;
    for (const family& each : all) (*table)[each.name].push_back(each);
    return table;
  }();
  detail::require(name != nullptr, "thrand: the name of the family must not be null");
  const auto found = by_name->find(name);
  if (found != by_name->end()) return found->second;
  throw std::invalid_argument{"thrand: there is no family named '" + std::string{name} + "'"};
}

const family& find_family(const char* name, int count, int type) {
  const family_list& forms = forms_of(name);
  for (const family& form : forms) {
    if (form.count == count && form.type == type) return form;
  }
  std::string types;
  for (const family& form : forms) {
    if (form.count == count) types += (types.empty() ? "" : " or ") + name_of(form.type);
  }
  const std::string start = "thrand::" + std::string{name};
  if (!types.empty())
    throw type_error{start + ": it gives " + types + ", and not " + name_of(type)};
  throw std::invalid_argument{start + ": it takes " + std::to_string(forms.back().count) +
                              " parameters, and not " + std::to_string(count)};
}

void place_in_whole(layout& places, const thrand_shard& shard, int key_axes, int rank) {
  if (shard.rank != rank - key_axes) {
    throw std::invalid_argument{"thrand: the shard must have " + std::to_string(rank - key_axes) +
                                " axes, and not " + std::to_string(shard.rank)};
  }
  detail::require(shard.rank == 0 || (shard.shape != nullptr && shard.origin != nullptr),
                  "thrand: the shard must have a shape and an origin");
  axes block = places.shape;
  std::fill_n(block.begin(), key_axes, 1);
  placement<most_axes> where{block};
  std::copy_n(shard.shape, shard.rank, where.shape.values.begin() + key_axes);
  std::copy_n(shard.origin, shard.rank, where.origin.values.begin() + key_axes);
  places.start.at[in_sequence] = detail::checked_origin(block, where);
  places.strides[in_sequence] = detail::dense_strides(where.shape.values);
  std::fill_n(places.strides[in_sequence].begin(), key_axes, 0);
}

}  // namespace

detail::tensor_rows<most_axes> rows_of(const layout& places) {
  detail::tensor_rows<most_axes> rows{{places.start[in_sequence]}};
  for (int i = most_axes; i-- != 0;) {
    const place step = places.step(i);
    rows.add_axis(places.shape[i], {step[in_sequence], step[in_output], step[in_keys]});
  }
  return rows;
}

numbered_rows::numbered_rows(const layout& places)
    : starts{places}, rows{{places.start[in_sequence]}} {
  if (starts.step(0)[in_sequence] == 1) {
    step = starts.step(0);
    columns = starts.extent(0);
    rows.add_axis(columns, {1, step[in_output], 0});
    starts = starts.rows();
  }
  int64 count = 1;
  for (int i = 0; i < starts.rank(); count *= starts.extent(i++))
    rows.add_axis(starts.extent(i),
                  {starts.step(i)[in_sequence], starts.step(i)[in_output], count});
}

}  // namespace thrand::c

thrand_status thrand_fill(const thrand_context* context, thrand_keys keys, const char* family,
                          const thrand_parameter* parameters, int32_t count,
                          const thrand_shard* shard, const thrand_array* out) {
  using namespace thrand::c;
  return guarded([&] {
    const tensor output = output_of(out);
    const auto& form = find_family(family, count, output.type);
    thrand::detail::require(count == 0 || parameters != nullptr,
                            "thrand: the parameters must not be null");
    const checked_keys given{keys, output};
    layout places{output, given};
    if (shard != nullptr) place_in_whole(places, *shard, given.rank, output.rank);
    parameter each[most_parameters];
    for (int i = 0; i < count; ++i) {
      each[i] = {parameters[i], form.parameters[i], form.is_whole[i], output};
      places.strides[in_inputs + i] = each[i].strides;
    }
    if (!has_work(context, output)) return form.fill({nullptr, output, places, given.list, each});
    call scope{context,
               output,
               {&given.words, &each[0].array, &each[1].array, &each[2].array, &each[3].array}};
    form.fill({&scope.exec(), output, places, given.list, each});
  });
}
