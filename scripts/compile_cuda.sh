#!/usr/bin/env bash
# Compiles all CUDA code for the oldest architecture, as quickly as a machine without a GPU can.
# With --quick, as in CI, it leaves out the benchmarks, whose host side the linter reads, and most PTX
# is only checked. Assembling it takes most of the time.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_packages doctest-dev libbenchmark-dev
need_mpi
need_graph_libraries
need_rmm
configure cuda-oldest -DTHRAND_WARNINGS_AS_ERRORS=ON -DCMAKE_CUDA_ARCHITECTURES=75-real \
  -DTHRAND_BUILD_BENCHMARKS=ON -DCMAKE_CUDA_FLAGS_RELEASE="-O0 -Ofc=max"

# Most of it is joined, and the host compiler only reads it. In a namespace, `main` needs a return.
target=sm_75
[[ ${1:-} != --quick ]] || target=compute_75
parts=$folder/parts
mkdir -p "$parts"
flags="-std=c++20 --extended-lambda -arch=$target -Ofc=max -Werror=all-warnings -Iinclude -Itests"
flags+=" --keep --keep-dir=$parts"
flags+=" -Xcompiler=-Wall,-Wextra,-fsyntax-only -DDOCTEST_CONFIG_SUPER_FAST_ASSERTS $(mpi_flags)"
programs="-Xcompiler=-Wno-return-type,-Wno-unused-function -diag-suppress=177,940"
# together NAME FLAGS SOURCE...
together() {
  # shellcheck disable=SC2046 # No name has a blank. CMake builds these others.
  scripts/join.sh "$folder/$1.cu" $(printf '%s\n' "${@:3}" |
    grep -vE '/(adaptor|cpu|(cub|thrust)_calls|failure|order|rmm)_test|gpu_memory')
  echo "$2 $folder/$1.cu"
}
{
  together algorithm_tests "" tests/{algorithms,views}/*_test.c*
  together stream_tests "$programs" tests/{execution,memory,graph}/*_test.c*
  together random_tests "" tests/{random,distributions}/*_test.c*
  [[ ${1:-} == --quick ]] || together benchmarks "$programs" bench/*.cu
  together programs "$programs" examples/*.cpp tools/*.cpp tests/examples/*.cpp \
    tests/distributions/samples.cpp "$folder"/tests/manual/*_program_*.cpp
  printf '%s\n' tests/support/catalogue/*.cpp
} | sed "s|^|$flags |" | xargs -L1 -P"$jobs" "$toolkit/bin/nvcc" -c -o /dev/null -x cu
# This finds instructions that the architecture lacks.
printf '%s\n' "$parts"/*.ptx | xargs -L1 -P"$jobs" "$toolkit/bin/ptxas" -arch=compute_75 -Werror
rm -r "$parts"

# With these flags, kernels are charged for each other's shared memory if they have some in common.
printf '%s\n' -G -rdc=true | xargs -I{} -P"$jobs" "$toolkit/bin/nvcc" -std=c++20 -arch=sm_90 {} \
  -Werror=all-warnings -Iinclude -o "$folder/shared_memory{}" tests/platform/shared_memory.cu

# nvcc cannot build for a CPU back end, and must say so.
grep -q 'needs a plain C++ compiler' <("$toolkit/bin/nvcc" -std=c++20 -Iinclude -E -o /dev/null \
  -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP -x cu examples/european_option.cpp 2>&1)

[[ ${1:-} == --quick ]] || build bench_memory
build unusual_programs
run_tests -R no_gpu
