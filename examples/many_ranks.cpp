// The Asian option over MPI, with a GPU or a CPU for each rank:
//
//   mpirun -n 4 many_ranks 1e9
//
// The standard output is the same for any number of ranks, of either kind.
#include "asian_option.hpp"

#include <mpi.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <vector>

namespace {

constexpr int rounds = 20;

std::int64_t pairs_asked_for(int argc, char** argv) {
  if (argc == 1) return 1'000'000;
  char* end = nullptr;
  const double n = std::strtod(argv[1], &end);
  if (argc == 2 && *end == 0 && n >= 2 && n <= 1e15 && n == std::floor(n)) return std::llround(n);
  throw std::invalid_argument{"usage: many_ranks [PAIRS], a whole number from 2 to 1e15"};
}

// The ranks of a machine share out its GPUs.
void choose_device() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int place = 0;
  MPI_Comm_rank(machine, &place);
  MPI_Comm_free(&machine);
  thrand::set_device(place % thrand::device_count());
}

bool simulate(std::int64_t pairs, int rank, std::int64_t ranks) {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  const auto samples = asian::samples(thrand::key{42}, pairs);

  // Each round gives every rank one shard. MPI_Reduce would add them in an order of its own.
  using partial = decltype(thrand::moments(exec, samples, thrand::shard{}).get());
  std::vector<partial> partials(rank == 0 ? rounds * ranks : 0);
  const double start = MPI_Wtime();
  for (int round = 0; round < rounds; ++round) {
    const thrand::shard part{pairs, round * ranks + rank, rounds * ranks};
    const partial own = thrand::moments(exec, samples, part).get();
    MPI_Gather(&own, sizeof own, MPI_BYTE, rank == 0 ? &partials[round * ranks] : nullptr,
               sizeof own, MPI_BYTE, 0, MPI_COMM_WORLD);
    if (rank != 0) continue;
    const double elapsed = MPI_Wtime() - start, done = (round + 1.0) / rounds;
    std::fprintf(stderr, "%3.0f%% after %.2f s, %.0f s to go\n", 100 * done, elapsed,
                 elapsed / done - elapsed);
  }
  if (rank != 0) return true;

  const auto [price, delta] = thrand::combine(partials);
  std::printf("price %.17g +- %.17g\n", price.mean(), price.standard_error());
  std::printf("delta %.17g +- %.17g\n", delta.mean(), delta.standard_error());
  // Rounding to floats is left once the statistical error is gone.
  return std::abs(price.mean() - asian::exact_price) < 5 * price.standard_error() + 1e-5;
}

}  // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  int rank = 0, ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const std::int64_t pairs = pairs_asked_for(argc, argv);
  choose_device();
  const bool agrees = simulate(pairs, rank, ranks);
  MPI_Finalize();
  return agrees ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return MPI_Abort(MPI_COMM_WORLD, 1);
}
