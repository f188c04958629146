#!/usr/bin/env bash
# Each line of misuse/cases.txt must give one error, with its message, in a screen of output. The
# arguments are the compiler and its flags. A screen has 24 lines, of which a precompiled scene
# hides one.
set -eu

# The scene is compiled once. The compiler finds that by the header's name.
scene=$(mktemp -d)/scene.hpp
trap 'rm -r "${scene%/*}"' EXIT
cp misuse/scene.hpp "$scene"
"$@" -std=c++20 -x c++-header "$scene" -o "$scene.gch"

# check COMPILER... LINE
check() {
  local line=${!#} output errors
  output=$(echo "int main() { ${line% => *} }" |
    "${@:1:$#-1}" -std=c++20 -fsyntax-only -include "$scene" -x c++ - 2>&1)
  errors=$(grep ' error: ' <<<"$output")
  if [[ $errors != *"${line#* => }"* || $errors == *$'\n'* ]] || (($(wc -l <<<"$output") > 23)); then
    printf '%s\n%s\n' "$line" "$output" >&2
    return 1
  fi
}

export -f check
export scene
grep -v '^#' misuse/cases.txt | xargs -d '\n' -n1 -P"$(nproc)" bash -c 'check "$@"' - "$@"
