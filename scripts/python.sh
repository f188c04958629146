#!/usr/bin/env bash
# Installs the Python package by pip, and tests it and the C interface. Arguments go to pytest.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

# NVRTC and its headers come from wheels, so no toolkit is needed.
requirements=(pytest==9.2.0 cuda-bindings==13.0.3 "$oldest_cccl" nvidia-cuda-nvrtc==13.0.88
  nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88)
if [[ $backend == CUDA ]]; then
  export THRAND_TARGETS="numpy torch-cpu torch-gpu cupy-gpu jax-cpu jax-gpu torch_geometric"
  need_package python-gpu pytest==9.2.0 "${gpu_frameworks[@]}"
  export CUDA_HOME=$toolkit
else
  export THRAND_TARGETS="numpy jax-cpu"
  backend=OMP
  need_package python "${requirements[@]}" jax==0.10.2
fi
"$python" -m pytest -q "$@"

# pyg-lib is for the CPU, and for an older PyTorch.
if [[ $backend != CUDA ]] && (($# == 0)); then
  need_pyg
  THRAND_TARGETS="torch-cpu torch_geometric pyg_lib" OMP_NUM_THREADS=1 \
    "$python" -m pytest -q tests/python/test_{graphs,pyg,manual}.py -k 'not test_manual or pyg.md'
fi
