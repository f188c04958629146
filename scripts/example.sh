#!/usr/bin/env bash
# Builds and runs an example: european_option, unless another is named. Further arguments go to it.
caller=$PWD
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

example=$(basename "${1:-european_option}" .cpp)
if [[ ! -f examples/$example.cpp ]]; then
  echo "There is no example '$example'. There are: $(basename -s .cpp examples/*.cpp | xargs)" >&2
  exit 2
fi
# Standard input and output are the example's alone.
{
  [[ $example != many_ranks ]] || need_mpi
  ! grep -q graph_programs/ "examples/$example.cpp" || need_graph_libraries
  configure "examples-${backend,,}" -DBUILD_TESTING=OFF
  build "$example"
} >&2 </dev/null
program=$PWD/$folder/examples/$example
cd "$caller"
exec "$program" "${@:2}"
