#!/usr/bin/env bash
# Times nvcc on a small Thrust program, without <thrand/thrand.hpp> and with it. The two take turns,
# since a machine's speed drifts.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool g++ g++
need_toolkit
mkdir -p build

seconds() {
  local TIMEFORMAT=%R
  { time "$toolkit/bin/nvcc" -std=c++20 -O3 -arch=sm_90 --extended-lambda -Iinclude "$@" \
    -c bench/small_program.cu -o build/small_program.o 2>&3; } 3>&2 2>&1
}

for _ in {1..7}; do
  without=$(seconds)
  with=$(seconds -include thrand/thrand.hpp)
  echo "$without $with"
done | awk '{ printf "%.1f%% more: %.1f s without thrand, %.1f s with\n", 100 * ($2 / $1 - 1), $1, $2 }' |
  sort -n | sed '4s/$/ (the median)/'
