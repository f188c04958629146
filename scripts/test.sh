#!/usr/bin/env bash
# Builds and runs the tests. Arguments go to CMake.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_header doctest/doctest.h doctest-dev
need_mpi
need_graph_libraries
[[ $backend != CUDA ]] || need_rmm
configure "${backend,,}" "$@"
build all
ctest --test-dir "$folder" --output-on-failure --no-tests=error
echo "All tests passed on the $backend back end."
