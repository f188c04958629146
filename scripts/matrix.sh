#!/usr/bin/env bash
# The other compilers, back ends and flags, and the newest CCCL. None of it needs a GPU. With
# --quick, as in CI, each part does what is likeliest to fail.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

case ${1:-} in
  "") is_quick=false ;;
  --quick) is_quick=true ;;
  *) echo "usage: $0 [--quick]" >&2 && exit 2 ;;
esac

need_packages clang-19 libclang-rt-19-dev doctest-dev libbenchmark-dev
need_mpi
need_graph_libraries
need_toolkit
need_cccl $newest_cccl
newest=-DCCCL_DIR=$cccl_dir
strict=-DTHRAND_WARNINGS_AS_ERRORS=ON

step "g++ at -O3, and the golden values under other flags"
backend=OMP configure optimized $strict
if $is_quick; then
  build golden_fused golden_unoptimized
  run_tests -R '^golden_(fused|unoptimized)$'
else
  build all
  THRAND_DRAWS=$((1 << 22)) run_tests
fi

step "aarch64, under qemu: the golden values with NEON"
need_packages g++-aarch64-linux-gnu qemu-user
arm=build/aarch64
rm -rf $arm
mkdir -p $arm
scripts/join.sh $arm/golden.cpp tests/random/{simd,golden}_test.cpp \
  tests/distributions/{family_golden,inverse_golden,lanes}_test.cpp \
  tests/{algorithms/sample,graph/graph}_golden_test.cpp
cp tests/support/main.cpp tests/support/catalogue/*.cpp $arm
# From -O2 on, g++ for Arm fuses products and sums unasked.
basename -s .cpp $arm/*.cpp | xargs -P"$jobs" -I{} \
  aarch64-linux-gnu-g++ -std=c++20 -O2 -Wall -Wextra -Werror -Iinclude -Itests \
  -isystem "$toolkit/include/cccl" -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP \
  -DDOCTEST_CONFIG_SUPER_FAST_ASSERTS -c $arm/{}.cpp -o $arm/{}.o
aarch64-linux-gnu-g++ -static $arm/*.o -o $arm/golden
# The first run fails unless NEON is the level in use.
(cd tests && qemu-aarch64 ../$arm/golden '--test-case=NEON gives*' && qemu-aarch64 ../$arm/golden)

if ! $is_quick; then
  step "aarch64, under qemu: the C interface"
  mkdir $arm/c
  printf '%s\n' c/*.cpp c/families/*.cpp | xargs -P"$jobs" -I{} sh -c \
    "aarch64-linux-gnu-g++ -std=c++20 -O2 -Wall -Wextra -Werror -Iinclude -isystem $toolkit/include/cccl \
       -fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP -c {} -o $arm/c/\$(basename {}).o"
  aarch64-linux-gnu-g++ -static -fopenmp $arm/c/*.o -Iinclude -x c tests/python/same_bits.c -o $arm/from_c
  g++ -std=c++20 -Iinclude -isystem "$toolkit/include/cccl" tests/python/same_bits.cpp \
    -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP -o $arm/from_cpp
  $arm/from_cpp >$arm/wanted
  qemu-aarch64 $arm/from_c | cmp - $arm/wanted
fi

step "clang++, TBB and the newest CCCL: the golden values, with fused operations allowed"
CXX=clang++-19 backend=TBB configure clang $strict "$newest"
build golden_fused
run_tests -R golden_fused

step "The same set-up: the tests of the library and the reader, under AddressSanitizer and UBSan"
sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"
sanitize+=" -fsanitize-ignorelist=$PWD/.ci/ubsan-ignored.txt"
topics=-UTHRAND_TEST_TOPICS
long_runs=()
! $is_quick || long_runs=(-E '^(edge|reduce|walk)$')
! $is_quick || topics='-DTHRAND_TEST_TOPICS=algorithms;execution;graph;memory;views'
CXX=clang++-19 backend=TBB configure sanitized $strict -DTHRAND_TEST_FILES=4 "$topics" "$newest" \
  -DCMAKE_CXX_FLAGS_RELEASE="-O1 $sanitize"
build thrand_tests graph_file_test exit_test
# Some tests ask for more memory than there is.
ASAN_OPTIONS=allocator_may_return_null=1 run_tests "${long_runs[@]}" \
  -L '^(thrand_tests|graph_file_test|exit_test)$'

step "Every kernel for every architecture, with clang++ as nvcc's host compiler and the newest CCCL"
architectures=$("$toolkit/bin/nvcc" --list-gpu-code | sed 's/sm_\(.*\)/\1-real/' | sort -n)
! $is_quick || architectures=$(tail -1 <<<"$architectures")
CXX=clang++-19 CUDAHOSTCXX=clang++-19 configure cuda-all $strict "$newest" -DBUILD_TESTING=OFF \
  -DCMAKE_CUDA_ARCHITECTURES="$(paste -sd';' <<<"$architectures")" -DCMAKE_CUDA_FLAGS=--threads=0
build european_option examples/CMakeFiles/neighbor_sample.dir/neighbor_sample.cpp.o

if ! $is_quick; then
  step "Every CUDA program, each file alone, compiled and linked"
  need_rmm
  configure cuda-linked $strict -DCMAKE_CUDA_ARCHITECTURES=75-real -DTHRAND_BUILD_BENCHMARKS=ON \
    -DCMAKE_CUDA_FLAGS_RELEASE="-O0 -Ofc=max"
  build all
fi

step "CUDA 12.8, with the oldest CCCL"
need_cccl $oldest_cccl
need_oldest_toolkit
CUDACXX=$toolkit/bin/nvcc cmake -S . -B build/cuda-12.8 -G Ninja --log-level=WARNING $strict \
  -DTHRAND_BACKEND=CUDA -DCCCL_DIR="$cccl_dir" -DCMAKE_CUDA_ARCHITECTURES=75-real \
  -DTHRAND_BUILD_LIBRARIES=ON -DBUILD_TESTING=OFF >/dev/null
folder=build/cuda-12.8
if $is_quick; then
  build european_option c/CMakeFiles/thrand_cuda.dir/{common,counts}.cu.o
else
  build all
fi
