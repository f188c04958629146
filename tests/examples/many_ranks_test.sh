#!/usr/bin/env bash
# The example given as $2, started by the Open MPI launcher $1, must print the same digits for any
# number of ranks and threads, on every back end.
set -eu
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMP_WAIT_POLICY=passive
log=$(mktemp)
trap 'rm "$log"' EXIT

expected='price 5.7935354226865945 +- 0.012448977051661243
delta 0.58890043449051632 +- 0.00044984079648722981'
for ranks in 1 2 3 4; do
  found=$(OMP_NUM_THREADS=$((5 - ranks)) "$1" -n $ranks "$2" 100003 2>"$log") || true
  if [[ $found != "$expected" || $(grep -c '% after' "$log") != 20 ]]; then
    echo "$ranks ranks print: $found" | cat - "$log" >&2
    exit 1
  fi
done

if "$1" -n 2 "$2" 1.5 2>"$log"; then exit 1; fi
grep -q 'a whole number' "$log"
