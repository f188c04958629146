#include "family.hpp"

namespace thrand::c {
namespace {

template <class Signed, class Unsigned = std::make_unsigned_t<Signed>>
void add_width(family_list& all) {
  all.push_back(entry<bits<Unsigned>>("bits"));
  all.push_back(entry<bits<Unsigned>>("bits"));
  all.back().type = type_of<Signed>;  // the bytes are the same
  all.push_back(entry<uniform_int<Signed>, int64, int64>("uniform_int", "a", "b"));
  using bound = std::conditional_t<sizeof(Unsigned) == 8, Unsigned, int64>;
  all.push_back(entry<uniform_int<Unsigned>, bound, bound>("uniform_int", "a", "b"));
  all.push_back(entry<rademacher<Signed>>("rademacher"));
}

}  // namespace

void add_uniforms(family_list& all) {
  add_width<std::int8_t>(all);
  add_width<std::int16_t>(all);
  add_width<std::int32_t>(all);
  add_width<int64>(all);
  add_whole<uniform_index, int64>(all, "uniform_index", "n");
  add_real<rademacher>(all, "rademacher");
  all.push_back(entry<bernoulli, double>("bernoulli", "p"));
  add_real<uniform>(all, "uniform", "a", "b");
  add_narrow<uniform>(all, "uniform", "a", "b");
}

}  // namespace thrand::c
