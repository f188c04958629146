#!/usr/bin/env bash
# Builds and runs an example: european_option, unless another is named.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

example=$(basename "${1:-european_option}" .cpp)
if [[ ! -f examples/$example.cpp ]]; then
  echo "There is no example '$example'. There are: $(basename -s .cpp examples/*.cpp | xargs)" >&2
  exit 2
fi
[[ $example != many_ranks ]] || need_mpi
configure "examples-${backend,,}" -DBUILD_TESTING=OFF
build "$example"
"$folder/examples/$example"
