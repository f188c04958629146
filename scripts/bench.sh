#!/usr/bin/env bash
# Runs the benchmarks and prints thrand beside its peers. Arguments go to Google Benchmark.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_header benchmark/benchmark.h libbenchmark-dev
need_tool python3 python3
program=bench_cpu
[[ $backend != CUDA ]] || program=bench_gpu
configure "bench-${backend,,}" -DBUILD_TESTING=OFF -DTHRAND_BUILD_BENCHMARKS=ON
build $program
"$folder/bench/$program" --benchmark_min_time=0.05 --benchmark_repetitions=7 \
  --benchmark_enable_random_interleaving --benchmark_out="$folder/results.json" "$@" \
  >"$folder/log" 2>&1 || { tail "$folder/log" >&2; exit 1; }
python3 bench/report.py "$folder/results.json"
