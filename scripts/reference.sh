#!/usr/bin/env bash
# Builds the API reference from the public headers. Any warning fails it.
export THRAND_BACKEND=CPP # Nothing is compiled, so there is no GPU to look for.
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

need_tool doxygen doxygen
if grep -rn '^inline namespace' include/thrand; then
  echo "Doxygen would leave these out. Write 'namespace thrand::inline NAME'." >&2
  exit 1
fi
rm -rf build/reference
doxygen tools/doxygen/Doxyfile
echo "The reference is at build/reference/index.html"
