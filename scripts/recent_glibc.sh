#!/usr/bin/env bash
# Checks that the set-up ends with an nvcc that works under glibc 2.42, on any system. That glibc
# declares rsqrt, as CUDA's headers do.
export THRAND_BACKEND=CUDA
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

headers=$tools/recent-glibc
mkdir -p "$headers/bits"
cat >"$headers/features.h" <<'END'
#include_next <features.h>
#if __GLIBC_MINOR__ < 42
#undef __GLIBC_MINOR__
#define __GLIBC_MINOR__ 42
#endif
END
# <math.h> includes this one among its declarations.
cat >"$headers/bits/math-vector.h" <<'END'
#include_next <bits/math-vector.h>
extern double rsqrt(double) noexcept;
extern float rsqrtf(float) noexcept;
END

export NVCC_PREPEND_FLAGS="-isystem $headers"
need_toolkit
"$toolkit/bin/nvcc" -std=c++20 -O0 -Ofc=max --extended-lambda -I include -x cu \
  -c examples/european_option.cpp -o /dev/null
echo "The nvcc in $toolkit compiles with the declarations of glibc 2.42."
