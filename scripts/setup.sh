# Sourced by the other scripts. Installs what is missing, picks a back end, and defines how to build.
# System packages come from apt, and NVIDIA's from its Python wheels, which go under build/.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
tools=$PWD/build/tools
[[ -v THRAND_GRAPHS || ! -d ../shared/graphs ]] || export THRAND_GRAPHS=$PWD/../shared/graphs

step() { printf '\n== %s, from %d s\n' "$1" $SECONDS; }

need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so install these yourself: $*" >&2
    return
  fi
  local missing=() package root=()
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_tool COMMAND PACKAGE and need_header HEADER PACKAGE, for what is often installed in other ways.
need_tool() { command -v "$1" >/dev/null || need_packages "$2"; }
need_header() { [[ -f /usr/include/$1 || -f /usr/local/include/$1 ]] || need_packages "$2"; }
need_mpi() { command -v mpicxx >/dev/null || need_packages libopenmpi-dev openmpi-bin; }
mpi_flags() { echo "-DOMPI_SKIP_MPICXX $(mpicxx --showme:compile | sed 's/-I/-isystem /g')"; }

# What the graph programs need.
need_graph_libraries() {
  need_header CLI/CLI.hpp libcli11-dev
  need_header zlib.h zlib1g-dev
}

# need_wheels FOLDER REQUIREMENT... makes a Python environment with them at $tools/FOLDER.
need_wheels() {
  local folder=$tools/$1
  shift
  [[ -f $folder/requirements && $(<"$folder/requirements") == "$*" ]] && return
  need_packages python3-venv ca-certificates
  echo "Installing $*"
  python3 -m venv --clear "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
  echo "$*" >"$folder/requirements"
}

oldest_cccl=nvidia-cuda-cccl==13.0.85    # CCCL 3.0.1
newest_cccl=nvidia-cuda-cccl==13.3.5.0.6 # CCCL 3.5.0

# need_cccl REQUIREMENT sets $cccl_dir to the folder of its cccl-config.cmake.
need_cccl() {
  need_wheels "cccl-${1##*=}" "$1"
  cccl_dir=$(dirname "$(find "$tools/cccl-${1##*=}/lib" -name cccl-config.cmake)")
  # Later wheels keep the headers a level above where their CMake files look.
  [[ -e $cccl_dir/../../../include ]] || ln -s ../include "$cccl_dir/../../../include"
}

# Sets $toolkit to an installed CUDA 13 or later, if there is one.
find_toolkit() {
  local nvcc
  for nvcc in "${CUDACXX:-}" "$(command -v nvcc)" /usr/local/cuda/bin/nvcc; do
    if [[ -x $nvcc && $("$nvcc" --version) =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 13)); then
      toolkit=$(dirname "$(dirname "$(realpath "$nvcc")")")
      return
    fi
  done
  return 1
}

# An nvcc cannot read the headers of a glibc or a g++ that is too new for it.
toolkit_compiles() {
  "$toolkit/bin/nvcc" -std=c++20 ${CUDAHOSTCXX:+-ccbin "$CUDAHOSTCXX"} -x cu -c /dev/null -o /dev/null &>/dev/null
}

# Sets $toolkit to an installed one that works, or else to one that takes glibc 2.43 and g++ 16. Its
# programs run on driver 580, since they are compiled for the GPU that is there.
need_toolkit() {
  need_tool g++ g++
  if find_toolkit; then
    toolkit_compiles && return
    echo "The nvcc in $toolkit does not work with this system's compiler and headers: using another." >&2
  fi
  need_wheels cuda $newest_cccl nvidia-{cuda-nvcc,cuda-crt,nvvm,cuda-runtime}==13.5.37 \
    nvidia-{cuda-culibos,nvtx}==13.5.25 nvidia-curand==10.4.5.25
  toolkit=$(echo "$tools"/cuda/lib/python*/site-packages/nvidia/cu13)
  # The names and places that nvcc and CMake look for.
  ln -sfn lib "$toolkit/lib64"
  cp -ru "$toolkit/cccl/lib/cmake" "$toolkit/lib"
  ln -sf libcudart.so.13 "$toolkit/lib/libcudart.so"
  ln -sf libcurand.so.10 "$toolkit/lib/libcurand.so"
}

# from_conda FOLDER PACKAGE..., for what has no wheel.
from_conda() {
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which fetches ${*:2}." >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$1" --channel conda-forge "${@:2}"
}

# Sets $toolkit to CUDA 12.8, of which no wheel has the nvcc.
need_oldest_toolkit() {
  toolkit=$tools/cuda-12.8
  [[ ! -x $toolkit/bin/nvcc ]] || return 0
  echo "Installing CUDA 12.8"
  from_conda "$toolkit" cuda-version=12.8 \
    cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-nvtx-dev
}

# Sets $clang_cuda to the flags with which Clang reads the host side of CUDA.
need_clang_cuda() {
  need_packages clang-22
  need_toolkit
  # Clang's CUDA headers include one that CUDA 13 has dropped.
  mkdir -p "$tools/stand-ins"
  touch "$tools/stand-ins/texture_fetch_functions.h"
  clang_cuda="-x cuda --cuda-host-only -nocudalib --cuda-path=$toolkit -Wno-unknown-cuda-version"
  clang_cuda+=" -isystem $tools/stand-ins"
}

# Sets $THRAND_RMM_DIRS, unless the environment has, to a recent RMM and one for CCCL 3.0.
need_rmm() {
  [[ ! -v THRAND_RMM_DIRS ]] || return 0
  THRAND_RMM_DIRS=
  local version
  for version in 26.10.0 25.10.0; do
    need_wheels "rmm-$version" "librmm-cu13==$version"
    THRAND_RMM_DIRS+=${THRAND_RMM_DIRS:+;}$(echo "$tools/rmm-$version"/lib/python*/site-packages)
  done
}

# Prints CUDA if there is a GPU whose driver can run CUDA 13, and OMP otherwise.
choose_backend() {
  local gpu
  gpu=$(nvidia-smi --query-gpu=driver_version,compute_cap --format=csv,noheader 2>/dev/null) || gpu=
  if ! [[ $gpu =~ ^([0-9]+)[0-9.]*,\ ([0-9]+)\.([0-9]) ]]; then
    echo "No NVIDIA GPU found: using the CPU." >&2
  elif ((BASH_REMATCH[1] < 580 || BASH_REMATCH[2] * 10 + BASH_REMATCH[3] < 75)); then
    echo "CUDA 13 needs driver 580 and compute capability 7.5, not $gpu: using the CPU." >&2
  else
    echo "Using the GPU." >&2
    echo CUDA
    return
  fi
  echo OMP
}

backend=${THRAND_BACKEND:-AUTO}
backend=${backend^^}
[[ $backend != AUTO ]] || backend=$(choose_backend)

# configure FOLDER OPTION... sets up $backend in build/FOLDER, and leaves that path in $folder.
configure() {
  folder=build/$1
  shift
  need_tool "${CXX:-g++}" g++
  need_tool cmake cmake
  need_tool ninja ninja-build
  local options=(-DTHRAND_BACKEND="$backend")
  [[ $backend != TBB ]] || need_packages libtbb-dev
  if [[ $backend == CUDA ]]; then
    need_toolkit
    options+=(-DCMAKE_CUDA_COMPILER="$toolkit/bin/nvcc" -DTHRAND_RMM_DIRS="${THRAND_RMM_DIRS:-}")
  elif find_toolkit; then
    options+=(-DTHRAND_NVCC="$toolkit/bin/nvcc")
  else
    need_cccl $oldest_cccl
    options+=(-DCCCL_DIR="$cccl_dir")
  fi
  cmake -S . -B "$folder" -G Ninja --log-level=WARNING "${options[@]}" "$@" >/dev/null
}

# shellcheck disable=SC2034 # Other scripts use it.
gpu_frameworks=(torch==2.11.0 cupy-cuda13x==14.2.0 'jax[cuda13]==0.11.2' torch-geometric==2.8.1)

# need_package FOLDER REQUIREMENT... sets $python to one that has those, and thrand's Python package
# for $backend. That is built as a user's is, by pip and from a repository, of the files as they are.
need_package() {
  need_tool git git
  need_tool "${CXX:-g++}" g++
  need_packages python3-dev
  need_wheels "$@"
  python=$tools/$1/bin/python
  local copy=$tools/$1/repository options=(-C cmake.define.THRAND_WARNINGS_AS_ERRORS=ON)
  if [[ $backend == CUDA ]]; then
    need_toolkit
    options+=(-C cmake.define.CMAKE_CUDA_COMPILER="$toolkit/bin/nvcc")
  fi
  rm -rf "$copy"
  git init --quiet --initial-branch=main "$copy"
  cp -a CMakeLists.txt LICENSE NOTICE README.md pyproject.toml c cmake detail include python "$copy"
  git -C "$copy" add .
  git -C "$copy" -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m thrand
  echo "Building the Python package"
  "$python" -m pip install --quiet --disable-pip-version-check 'pip>=23.1' # which has -C
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs "$python" -m pip install --quiet --disable-pip-version-check \
    --force-reinstall --no-deps "${options[@]}" -C cmake.define.THRAND_BACKEND="$backend" \
    "git+file://$copy"
  rm -rf "$copy"
}

# After need_package for the CPU, sets $python to one that has that package, PyG and pyg-lib.
need_pyg() {
  local folder=$tools/pyg version
  version=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')
  if [[ ! -d $folder/lib/python$version/site-packages/torch_geometric ]]; then
    echo "Installing PyG"
    from_conda "$folder" "python=$version" pyg-lib=0.4.0 'pytorch=2.7.*=cpu*' scipy pyarrow pytest pip
    "$folder/bin/pip" install --quiet --root-user-action=ignore torch-geometric==2.8.1
  fi
  rm -rf "$folder/lib/python$version"/site-packages/thrand*
  cp -r "${python%/bin/*}/lib/python$version"/site-packages/thrand* "$folder/lib/python$version/site-packages"
  python=$folder/bin/python
}

# How many compilers may run at once. Each needs up to 3 GiB.
jobs=$(awk -v n="$(nproc)" '/MemAvailable/ { m = int($2 / (3 * 2^20)); print (m < 1 ? 1 : m < n ? m : n) }' /proc/meminfo)

# build TARGET...
build() { cmake --build "$folder" --parallel "$jobs" --target "$@"; }

# run_tests OPTION... runs those of $folder. Tests on a GPU take it in turn.
run_tests() {
  local at_once=2
  [[ $backend != CUDA ]] || at_once=1
  OMP_WAIT_POLICY=passive \
    ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel $at_once "$@"
}
