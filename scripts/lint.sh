#!/usr/bin/env bash
# Checks the format of all code and lints it, and checks that the generated files are current.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_packages clang-format-19 clang-tidy-22 libomp-22-dev doctest-dev libbenchmark-dev shellcheck
need_wheels lint ruff==0.17.8 mypy==2.5.0 mpmath==1.3.0
need_clang_cuda
need_mpi
need_graph_libraries
[[ ${THRAND_RMM_DIRS:-} ]] || unset THRAND_RMM_DIRS # Some of the code to lint includes RMM.
need_rmm
PATH=$tools/lint/bin:$PATH

shellcheck scripts/*.sh tests/*.sh .ci/run
ruff format --check
ruff check
mypy
python tools/fit_math.py --check &
fit=$!
python tools/model/golden.py --check
wait $fit

code() { find include detail tests examples bench tools -type f -name "$1" | sort; }
code '*.[ch][pu]*' | xargs clang-format-19 --dry-run --Werror

flags="-std=c++20 -Wall -Wextra -Iinclude -Itests -isystem $toolkit/include/cccl -isystem $toolkit/include"
cpu="$flags -fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP"
cpu+=" -DOMPI_SKIP_MPICXX $(mpicxx --showme:compile | sed 's/-I/-isystem /g')"
gpu="$flags $clang_cuda"
# RMM's own CCCL goes before the toolkit's.
rmm=${THRAND_RMM_DIRS%%;*}
rmm="-isystem $rmm/librmm/include/rapids -isystem $rmm/librmm/include \
  -isystem $rmm/rapids_logger/include -DTHRAND_WITH_RMM"
{
  code '*.cu' | xargs grep -l 'rmm\.hpp' | sed "s|$| -- $rmm $gpu|"
  code '*.cu' | xargs grep -L 'rmm\.hpp' | sed "s|$| -- $gpu|"
  code '*.cpp' | grep -vE "tests/(platform|support/cuda)/" | sed "s|$| -- $cpu|"
  code '*.cpp' | grep -E "tests/(platform|support/cuda)/" | sed "s|$| -- $flags|"
} | xargs -L1 -P"$(nproc)" clang-tidy-22 --quiet
