#!/usr/bin/env bash
# Checks the format of all code and lints it, and checks that the generated files are current.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_packages python3-dev clang-format-19 clang-tidy-22 libomp-22-dev doctest-dev libbenchmark-dev shellcheck
need_wheels lint ruff==0.17.8 mypy==2.5.0 mpmath==1.3.0 numpy==2.4.6 nanobind==3.1.0 jaxlib==0.6.2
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
find include detail c python tests examples bench tools -type f -regex '.*\.\([ch]\|[ch]pp\|cuh?\)' -print0 |
  xargs -0 clang-format-19 --dry-run --Werror

flags="-std=c++20 -Wall -Wextra -Iinclude -Itests -isystem $toolkit/include/cccl"
flags+=" -isystem $toolkit/include $(mpi_flags)"
cpu="$flags -fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP"
gpu="$flags $clang_cuda"
# RMM's own CCCL goes before the toolkit's.
rmm=${THRAND_RMM_DIRS%%;*}
rmm="-isystem $rmm/librmm/include/rapids -isystem $rmm/librmm/include \
  -isystem $rmm/rapids_logger/include -DTHRAND_WITH_RMM"

# `alone PATTERN FLAGS` and `together NAME PATTERN FLAGS` take the matching sources from those that are
# left, and print the commands that lint them. A finding in joined sources is shown in build/lint/.
left=$(find tests examples bench tools c python -name '*.cpp' -o -name '*.cu' | sort)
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
  local joined=build/lint/$1.${picked##*.}
  # shellcheck disable=SC2086 # No name has a blank.
  scripts/join.sh "$joined" $picked
  echo "clang-tidy-22 --quiet $joined -- $3 -Wno-return-type" # In a namespace, `main` would need one.
}

# The same for sources that can be included one after another.
included() {
  pick "$2"
  # shellcheck disable=SC2086 # No name has a blank.
  printf '#include "../../%s"  // NOLINT(bugprone-suspicious-include)\n' $picked >"build/lint/$1.cpp"
  echo "clang-tidy-22 --quiet build/lint/$1.cpp -- $3"
}
for_python=$(python -c 'import jaxlib, nanobind, numpy, sysconfig
print("", sysconfig.get_path("include"), nanobind.include_dir(), numpy.get_include(),
      jaxlib.__path__[0] + "/include", sep=" -isystem ")')

mkdir -p build/lint/bench
cp bench/.clang-tidy build/lint/bench
{
  included native '^python/' "$flags $for_python"
  included c '^c/' "$cpu"
  alone 'order_test|catalogue|support/main|graph_programs/|bench/.*cpp' "$cpu"
  alone 'platform/.*cpp|support/cuda/' "$flags"
  alone 'platform/' "$gpu"
  alone 'rmm_test|gpu_memory' "$rmm $gpu"
  together gpu_tests '^tests/.*\.cu' "$gpu"
  together bench/gpu '\.cu' "$gpu"
  together programs '^(examples|tools)/|samples|same_bits' "$cpu"
  together algorithm_tests '^tests/(algorithms|graph|views)/' "$cpu"
  together other_tests . "$cpu"
  echo python tools/fit_math.py --check
  echo python tools/model/golden.py --check
} >build/lint/jobs
# The longest first.
tac build/lint/jobs | xargs -L1 -P"$jobs" env
