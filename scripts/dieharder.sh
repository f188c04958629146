#!/usr/bin/env bash
# Runs the tests of `dieharder -a`, several at a time, on the words of tools/raw_words.cpp, which gets
# the arguments. A weak result is retried with more samples until it passes or fails.
export THRAND_BACKEND=OMP
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool dieharder dieharder
need_header doctest/doctest.h doctest-dev
configure omp
build raw_words >&2
words=("$folder/tests/raw_words" "$@")
[[ $("${words[@]}" | head -c 4 | wc -c) == 4 ]] || exit 2

{
  printf -- '-d %s\n' {0..17} {100..102} {204..209}
  printf -- '-d 203 -n %s\n' {32..0}
  printf -- '-d 200 -n %s\n' {1..12}
  printf -- '-d %s -n %s\n' 201 2 201 3 201 4 201 5 202 2 202 3 202 4 202 5
} | xargs -P"$(nproc)" -I{} bash -c \
  '"$@" | dieharder -g 200 -k 2 -Y 1 {} | grep -E "PASSED|WEAK|FAILED"' - "${words[@]}"
