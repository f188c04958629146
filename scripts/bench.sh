#!/usr/bin/env bash
# Runs all benchmarks beside their peers, and rewrites the tables and charts of docs/performance.md.
# Without a GPU it does so for the CPU's alone. Arguments, such as --benchmark_filter=Asian, go to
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

# run_peers PEERS runs them under $python, and adds their file to $results.
run_peers() {
  "$python" bench/peers.py "$1" >"$folder/peers-$1.json"
  results+=("$folder/peers-$1.json")
}

# measure_peers PEERS FOLDER MODULES REQUIREMENT...
measure_peers() {
  ((${#arguments[@]} == 0)) || return 0
  need_python "peers-$2" "${@:3}"
  echo "Running the peers in $3"
  run_peers "$1"
}

# measure_package PEERS REQUIREMENT... times the Python package of this checkout.
measure_package() {
  ((${#arguments[@]} == 0)) || return 0
  need_package "bench-$1" "${@:2}"
  echo "Running the Python package"
  run_peers "$1"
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
  measure bench_gpu bench_sobol bench_tensors bench_graphs bench_gpu_calls bench_memory
  for peers in CUDA tensors graphs; do
    measure_peers $peers gpu "torch, cupy, jax" "${gpu_frameworks[@]}"
  done
  build bench_from_cpp
  THRAND_FROM_CPP=$folder/bench/libbench_from_cpp.so measure_package python "${gpu_frameworks[@]}"
  (($#)) || run_peers loaders
  backend=OMP
fi
measure bench_cpu bench_cpu_calls
measure_peers OMP omp numpy numpy==2.2.6
measure_package python-cpu numpy==2.2.6
if python3 -c 'import sys; sys.exit(sys.version_info >= (3, 13))'; then
  need_graph_libraries
  measure bench_cpu_graphs
  if (($# == 0)); then
    need_pyg
    run_peers PyG
  fi
  DGLBACKEND=pytorch measure_peers DGL dgl dgl dgl==2.1.0 torch==2.2.1 torchdata==0.7.1 numpy==1.26.4 \
    pandas pydantic pyyaml setuptools
else
  echo "DGL needs Python 3.12 or earlier, so the table of graphs on the CPU stays as it is." >&2
fi

((${#results[@]})) || { echo "No benchmark ran with: $*" >&2; exit 1; }
"$report" bench/report.py "${results[@]}"
(($#)) || "$report" bench/report.py --write "${results[@]}"
