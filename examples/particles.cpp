// Particles that draw by their id, not by their place in memory. A simulation may regroup them at
// will, as it would for locality, and each still takes the same path.
#include <thrand/thrand.hpp>

#include <thrust/partition.h>
#include <thrust/tabulate.h>

#include <cstdio>
#include <exception>
#include <vector>

namespace {

constexpr int n = 100'000;

struct particle {
  int id;
  float x;
};

// A kernel of your own. for_each launches it here so that it also builds without CUDA, but the same
// lines work in a __global__ function.
struct diffuse {
  thrand::key key;
  thrand::normal<float> kicks{0, 0.1f};

  THRAND_HOST_DEVICE void operator()(particle& p) const {
    auto kick = thrand::draws(key, kicks, p.id);
    // A kick into the wall at zero is drawn again, which changes no other particle's draws.
    float x = 0;
    do {
      x = p.x + kick();
    } while (x < 0);
    p.x = x;
  }
};

struct at_the_start {
  THRAND_HOST_DEVICE particle operator()(int id) const { return {id, 0.2f}; }
};

struct near_the_wall {
  THRAND_HOST_DEVICE bool operator()(particle p) const { return p.x < 0.3f; }
};

// Where each particle ends, by id.
std::vector<float> simulate(const thrand::exec_policy& exec, bool reorder) {
  const thrand::key key{2024};
  thrand::uvector<particle> particles(n, exec);
  thrust::tabulate(exec, particles.begin(), particles.end(), at_the_start{});
  for (int step = 0; step < 20; ++step) {
    thrust::for_each(exec, particles.begin(), particles.end(), diffuse{key.fold_in(step)});
    if (reorder) thrust::partition(exec, particles.begin(), particles.end(), near_the_wall{});
  }
  std::vector<float> ends(n);
  for (const particle p : particles.to_host()) ends[p.id] = p.x;
  return ends;
}

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  const auto in_place = simulate(exec, false);
  const bool same = simulate(exec, true) == in_place;
  const bool moved = in_place[0] != in_place[1];
  std::printf("back end              %s\n", thrand::backend_name().c_str());
  std::printf("particle 0 ends at    %.7f\n", in_place[0]);
  std::printf("regrouped each step   %s\n", same ? "all paths are the same" : "paths differ");
  return same && moved ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
