#!/usr/bin/env bash
# Builds and runs the option example outside the checkout, by each way of getting thrand, for CUDA
# and for the CPU. All must print one price. Without a GPU, a CUDA program must say that it has none.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

has_gpu=$([[ $backend == CUDA ]] && echo true || echo false)
need_tool git git
need_packages libtbb-dev
need_toolkit
nvcc=$toolkit/bin/nvcc
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# What is installed or packed is moved, so that no path to its first place can be of use.
backend=CPP configure package -DBUILD_TESTING=OFF -DTHRAND_BUILD_EXAMPLES=OFF
cmake --install "$folder" --prefix "$outside/first" >/dev/null
mv "$outside/first" "$outside/install"
cpack --config "$folder/CPackConfig.cmake" -B "$outside/packed" >/dev/null
mkdir "$outside"/{archive,repository}
tar -xf "$outside"/packed/thrand-*.tar.gz -C "$outside/archive" --strip-components=1
diff -r --no-dereference "$outside"/{install,archive}
if find "$outside/install" -type l | grep .; then
  echo "The installation has links." >&2
  exit 1
fi

cp -a CMakeLists.txt LICENSE NOTICE bench cmake detail examples include scripts tests "$outside/repository"
cp -r tests/packaging "$outside/consumer"
cp examples/european_option.cpp "$outside/consumer/option.cpp"
cp examples/european_option.cpp "$outside/consumer/option.cu"
cd "$outside"
git -C repository init --quiet --initial-branch=main
git -C repository add .
git -C repository -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m thrand

# by_cmake WAY BACKEND. A project that lists CUDA gets it unasked, and any other gets OpenMP.
by_cmake() {
  local options=(-DCMAKE_PREFIX_PATH="$PWD/$1")
  [[ $1 != fetch ]] || options=(-DTHRAND_URL="file://$PWD/repository")
  if [[ $2 == CUDA ]]; then
    options+=('-DLANGUAGES=CXX;CUDA' -DSOURCE=option.cu -DCMAKE_CUDA_COMPILER="$nvcc"
      -DCMAKE_CUDA_ARCHITECTURES=75)
  else
    options+=(-DLANGUAGES=CXX -DSOURCE=option.cpp -DTHRAND_NVCC="$nvcc")
    [[ $2 == OMP ]] || options+=(-DTHRAND_BACKEND="$2")
  fi
  cmake -S consumer -B "$1-$2" -G Ninja -DCMAKE_BUILD_TYPE=Release "${options[@]}"
  cmake --build "$1-$2"
  if grep -E '^(doctest|benchmark|CLI11|MPI)_' "$1-$2/CMakeCache.txt" ||
    find "$1-$2" -path '*.dir/*.o' -not -name 'option.*' | grep .; then
    echo "As a dependency, thrand looked for or built more than itself."
    return 1
  fi
}

by_hand() {
  mkdir "$1-$2"
  if [[ $2 == CUDA ]]; then
    "$nvcc" -std=c++20 -O3 -I "$1/include" consumer/option.cu -o "$1-$2/option"
  else
    "${CXX:-g++}" -std=c++20 -O3 -fopenmp -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP \
      -I "$1/include" -I "$toolkit/include/cccl" consumer/option.cpp -o "$1-$2/option"
  fi
}

# try BUILDER WAY BACKEND TEXT, where TEXT is how the program names that back end.
try() {
  "$1" "$2" "$3"
  local output status=0
  output=$("$2-$3/option" 2>&1) || status=$?
  echo "$output"
  if [[ $3 == CUDA ]] && ! $has_gpu && ((status != 0)); then
    [[ $status == 1 && $output == "thrand: cannot "* ]]
  else
    [[ $status == 0 && $output == *"$4"* ]]
    grep '^price' <<<"$output" >>prices
  fi
}

export -f by_cmake by_hand try
export nvcc toolkit has_gpu
# shellcheck disable=SC2016 # The inner shell expands them.
xargs -L1 -P"$(nproc)" bash -c \
  'if bash -ec "try \"\$@\"" - "$@" >"$2-$3.log" 2>&1; then echo "$2, $3: passed"
   else cat "$2-$3.log"; exit 1; fi' - <<'END'
by_cmake install CUDA GPU
by_cmake archive CUDA GPU
by_cmake fetch CUDA GPU
by_hand repository CUDA GPU
by_cmake install OMP OpenMP
by_cmake install TBB TBB
by_cmake install CPP "one thread"
by_cmake archive OMP OpenMP
by_cmake fetch OMP OpenMP
by_hand repository OMP OpenMP
END
uniq -c prices
[[ $(uniq prices | wc -l) == 1 ]]
