#!/usr/bin/env bash
# Checks the format of all code and lints it, and checks that the generated files are current.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_packages clang-format-19 clang-tidy-22 libomp-22-dev doctest-dev libbenchmark-dev shellcheck
need_wheels lint ruff==0.17.8 mypy==2.5.0 mpmath==1.3.0
need_clang_cuda
need_mpi
need_graph_libraries
[[ ${THRAND_RMM_DIRS:-} ]] || unset THRAND_RMM_DIRS # Some of the code to lint includes RMM.
need_rmm
PATH=$tools/lint/bin:$PATH

shellcheck scripts/*.sh tests/*/*.sh .ci/run
ruff format --check
ruff check
mypy
find include detail tests examples bench tools -type f -name '*.[ch][pu]*' -print0 |
  xargs -0 clang-format-19 --dry-run --Werror

flags="-std=c++20 -Wall -Wextra -Iinclude -Itests -isystem $toolkit/include/cccl"
flags+=" -isystem $toolkit/include $(mpi_flags)"
cpu="$flags -fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP"
gpu="$flags $clang_cuda"
# RMM's own CCCL goes before the toolkit's.
rmm=${THRAND_RMM_DIRS%%;*}
rmm="-isystem $rmm/librmm/include/rapids -isystem $rmm/librmm/include \
  -isystem $rmm/rapids_logger/include -DTHRAND_WITH_RMM"

# Prints a job for each source, as its command line. One for `alone` cannot be joined with others.
left=$(find tests examples bench tools -name '*.cpp' -o -name '*.cu' | sort)
pick() {
  picked=$(grep -E "$1" <<<"$left")
  left=$(grep -vE "$1" <<<"$left" || true)
}
alone() {
  pick "$1"
  for source in $picked; do echo "clang-tidy-22 --quiet $source -- $2"; done
}
together() {
  pick "$2"
  # shellcheck disable=SC2086 # No name has a blank.
  scripts/join.sh "build/lint/$1.cpp" $picked
  echo "clang-tidy-22 --quiet build/lint/$1.cpp -- $3"
}

mkdir -p build/lint
{
  alone 'order_test|catalogue|support/main|graph_programs/|bench/.*cpp' "$cpu"
  alone 'platform/.*cpp|support/cuda/' "$flags"
  alone 'platform/' "$gpu"
  together rmm 'rmm_test|gpu_memory' "$rmm $gpu"
  together gpu_tests '^tests/.*\.cu' "$gpu"
  together benchmarks '\.cu' "$gpu"
  together programs '^(examples|tools)/|samples' "$cpu"
  together algorithm_tests '^tests/(algorithms|graph|views)/' "$cpu"
  together other_tests . "$cpu"
  echo python tools/fit_math.py --check
  echo python tools/model/golden.py --check
} >build/lint/jobs
# The longest first.
tac build/lint/jobs | xargs -L1 -P"$jobs" env
