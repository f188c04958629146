// The names that cases.txt uses.
#include <thrand/thrand.hpp>

#include <thrand/random/sobol.hpp>

#include <thrust/generate.h>
#include <thrust/scan.h>

#include <functional>
#include <iterator>
#include <vector>

namespace views = thrand::views;

struct payoff {
  float operator()(float x) const;
};
struct positive {
  bool operator()(float x) const;
};
struct of_text {
  float operator()(const char* text) const;
};
struct changing {
  float operator()(float x);
};
struct silent {
  void operator()(float x) const;
};
float plain_function(float x);

inline const thrand::exec_policy exec;
inline const thrand::key key{1};
inline const thrand::normal<float> normal;
inline const auto z = views::random(key, normal, 8);
extern thrand::uvector<float> stored;
extern std::vector<float> on_host;
extern thrand::uvector<int> ids;
