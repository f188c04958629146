#!/usr/bin/env bash
# Runs all of dieharder on the words of tools/raw_words.cpp, which gets the arguments.
export THRAND_BACKEND=OMP
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool dieharder dieharder
need_header doctest/doctest.h doctest-dev
configure omp
build raw_words
# The pipe ends the writer when dieharder is done.
{ "$folder/tests/raw_words" "$@" || (($? == 141)); } | dieharder -g 200 -a -k 2 -Y 1
