#!/usr/bin/env bash
# Compiles each public header alone, for the CPU and for CUDA, and checks from what it includes that
# dependencies run one way.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool "${CXX:-g++}" g++
need_clang_cuda

# The folders that a header must not reach, as a pattern.
above() {
  case $1 in
    thrand.hpp | graph/*) echo none ;;
    algorithms/*) echo graph ;;
    views/* | random/device_generator.hpp) echo 'graph|algorithms' ;;
    memory/* | execution/*) echo 'graph|algorithms|views|random|distributions' ;;
    *) echo 'graph|algorithms|views|memory|execution' ;;
  esac
}

# check HEADER COMPILER...
check() {
  local header=$1 included
  shift
  included=$("$@" -std=c++20 -Wall -Wextra -Werror -Iinclude -isystem "$toolkit/include/cccl" \
    -fsyntax-only -MMD -MF - - <<<"#include <thrand/$header>") || return
  ! grep -oE "include/thrand/($(above "$header"))/\S*" <<<"$included" | sed "s|^|$header reaches |" |
    grep .
}

export -f above check
export toolkit
headers() { find include/thrand -name '*.hpp' -printf '%P\n' | sort; }
cpu="${CXX:-g++} -x c++ -fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP"
{
  headers | grep -v run_cub | sed "s|$| $cpu|"
  # A CUDA project's plain C++ files may include it too.
  echo "thrand.hpp ${CXX:-g++} -x c++ -isystem $toolkit/include"
  # Clang reads CUDA in a third of nvcc's time.
  headers | sed "s|$| clang++-22 $clang_cuda|"
} | xargs -L1 -P"$(nproc)" bash -c 'check "$@"' -
echo "Each of $(headers | wc -l) headers compiles alone, and keeps to its layer."
