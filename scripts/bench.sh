#!/usr/bin/env bash
# Runs the benchmarks and prints thrand beside its peers. Arguments go to Google Benchmark.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_header benchmark/benchmark.h libbenchmark-dev
need_tool python3 python3
programs=(bench_cpu)
if [[ $backend == CUDA ]]; then
  need_rmm
  programs=(bench_gpu bench_memory)
fi
configure "bench-${backend,,}" -DBUILD_TESTING=OFF -DTHRAND_BUILD_BENCHMARKS=ON
build "${programs[@]}"
results=()
for program in "${programs[@]}"; do
  "$folder/bench/$program" --benchmark_min_time=0.05 --benchmark_repetitions=7 \
    --benchmark_enable_random_interleaving --benchmark_out="$folder/$program.json" "$@" \
    >"$folder/log" 2>&1 || { tail "$folder/log" >&2; exit 1; }
  # A filter may leave a program nothing to run.
  [[ ! -s $folder/$program.json ]] || results+=("$folder/$program.json")
done
# A filter is for the programs alone.
if (($# == 0)); then
  if [[ $backend == CUDA ]]; then
    peers=(torch==2.11.0 cupy-cuda13x==14.2.0 'jax[cuda13]==0.11.2')
    modules="torch, cupy, jax"
  else
    peers=(numpy==2.2.6)
    modules=numpy
  fi
  python=python3
  if ! python3 -c "import $modules" 2>/dev/null; then
    need_wheels "peers-${backend,,}" "${peers[@]}"
    python=$tools/peers-${backend,,}/bin/python
  fi
  "$python" bench/peers.py "$backend" >"$folder/peers.json"
  results+=("$folder/peers.json")
fi
python3 bench/report.py "${results[@]}"
