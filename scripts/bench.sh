#!/usr/bin/env bash
# Runs all benchmarks beside their peers, and rewrites the tables and charts of docs/performance.md.
# Without a GPU it does so for the CPU's alone. Arguments, such as --benchmark_filter=Sobol, go to
# Google Benchmark: then the Python peers do not run, and the tables are only printed.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

# need_python FOLDER MODULES REQUIREMENT... sets $python to one that has the modules.
need_python() {
  python=python3
  python3 -c "import $2" 2>/dev/null && return
  need_wheels "$1" "${@:3}"
  python=$tools/$1/bin/python
}

# measure PROGRAM... builds them for $backend, runs them, and adds their files to $results.
measure() {
  configure "bench-${backend,,}" -DBUILD_TESTING=OFF -DTHRAND_BUILD_BENCHMARKS=ON
  build "$@"
  local program
  for program; do
    echo "Running $program"
    rm -f "$folder/$program.json"
    "$folder/bench/$program" --benchmark_min_time=0.05 --benchmark_repetitions=7 \
      --benchmark_enable_random_interleaving --benchmark_out="$folder/$program.json" \
      "${arguments[@]}" >"$folder/log" 2>&1 || { tail "$folder/log" >&2; exit 1; }
    # A filter may leave a program nothing to run.
    [[ ! -s $folder/$program.json ]] || results+=("$folder/$program.json")
  done
}

# measure_peers MODULES REQUIREMENT...
measure_peers() {
  ((${#arguments[@]} == 0)) || return 0
  need_python "peers-${backend,,}" "$@"
  echo "Running the peers in $1"
  "$python" bench/peers.py "$backend" >"$folder/peers.json"
  results+=("$folder/peers.json")
}

need_header benchmark/benchmark.h libbenchmark-dev
need_tool python3 python3
arguments=("$@")
results=()
report=python3

if [[ $backend == CUDA ]]; then
  if (($# == 0)); then
    need_python charts matplotlib matplotlib==3.10.8
    report=$python
  fi
  need_rmm
  measure bench_gpu bench_gpu_calls bench_memory
  measure_peers "torch, cupy, jax" torch==2.11.0 cupy-cuda13x==14.2.0 'jax[cuda13]==0.11.2'
  backend=OMP
fi
measure bench_cpu bench_cpu_calls
measure_peers numpy numpy==2.2.6

((${#results[@]})) || { echo "No benchmark ran with: $*" >&2; exit 1; }
"$report" bench/report.py "${results[@]}"
(($#)) || "$report" bench/report.py --write "${results[@]}"
