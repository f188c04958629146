#!/usr/bin/env bash
# Builds and runs the tests. Arguments go to CMake.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_header doctest/doctest.h doctest-dev
need_mpi
need_graph_libraries
options=(-DTHRAND_TEST_FILES=$((jobs > 4 ? jobs : 4)))
if [[ $backend == CUDA ]]; then
  need_rmm
else
  # The CPU's time goes into compiling, and not into the tests.
  options+=(-DTHRAND_PRECOMPILE=ON -DTHRAND_TEST_FLAGS=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG")
fi
configure "${backend,,}" "${options[@]}" "$@"
build all
# shellcheck disable=SC2119 # It runs them all.
run_tests
echo "All tests passed on the $backend back end."
