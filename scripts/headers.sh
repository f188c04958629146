#!/usr/bin/env bash
# Checks that includes run one way, and compiles each public header alone, for the CPU and for CUDA.
# With --quick, as in CI, CUDA gets only those at the top and in execution/, memory/ and random/.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool "${CXX:-g++}" g++
need_tool python3 python3
need_clang_cuda

python3 tools/layers_test.py
python3 tools/layers.py

# check HEADER COMPILER...
check() {
  "${@:2}" -std=c++20 -Wall -Wextra -Werror -Iinclude -isystem "$toolkit/include/cccl" \
    -fsyntax-only - <<<"#include <thrand/$1>"
}

# Clang reads its own CUDA headers before every file, so those are precompiled.
prelude=$tools/cuda-prelude.pch
# shellcheck disable=SC2086 # Each flag is a word.
clang++-22 $clang_cuda -std=c++20 -isystem "$toolkit/include/cccl" -S -Xclang -emit-pch /dev/null \
  -o "$prelude"

export -f check
export toolkit
headers() { find include/thrand -name '*.hpp' -printf '%P\n' | sort; }
for_cuda=.
[[ ${1:-} != --quick ]] || for_cuda='^(execution/|memory/|random/|[^/]*$)'
cpu="${CXX:-g++} -x c++ -fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP"
{
  headers | grep -v run_cub | sed "s|$| $cpu|"
  # A CUDA project's plain C++ files may include it too.
  echo "thrand.hpp ${CXX:-g++} -x c++ -isystem $toolkit/include"
  # Clang reads CUDA in a third of nvcc's time.
  headers | grep -E "$for_cuda" | sed "s|$| clang++-22 $clang_cuda -include-pch $prelude|"
} | xargs -L1 -P"$(nproc)" bash -c 'check "$@"' -
echo "Each of $(headers | wc -l) headers compiles alone."
