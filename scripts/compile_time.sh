#!/usr/bin/env bash
# Times nvcc on a small Thrust program, without <thrand/thrand.hpp> and with it. A machine's speed
# drifts, so the two run at once on one processor, and each is charged the time that it had there.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool g++ g++
need_toolkit
mkdir -p build

processor=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)

# timed NAME FLAG... leaves the user and system time in build/NAME.time. It is a subshell, since
# `time` counts every child of its shell that ends meanwhile.
timed() (
  TIMEFORMAT='%U %S'
  { time taskset -c "$processor" "$toolkit/bin/nvcc" -std=c++20 -O3 -arch=sm_90 --extended-lambda \
    -Iinclude "${@:2}" -c bench/small_program.cu -o "build/$1.o" 2>&3; } 3>&2 2>"build/$1.time"
)

for _ in {1..7}; do
  timed without &
  timed with -include thrand/thrand.hpp
  wait $!
  paste build/without.time build/with.time
done | awk '{ without = $1 + $2; with = $3 + $4
  printf "%.1f%% more: %.1f s without thrand, %.1f s with\n", 100 * (with / without - 1), without, with }' |
  sort -n | sed '4s/$/ (the median)/'
