#!/usr/bin/env bash
# Each line of misuse/cases.txt must give one error, with its message, in a screen of output. The
# arguments are the compiler and its flags.
set -u

# check COMPILER... LINE
check() {
  local line=${!#} output errors
  output=$(echo "int main() { ${line% => *} }" |
    "${@:1:$#-1}" -std=c++20 -fsyntax-only -include misuse/scene.hpp -x c++ - 2>&1)
  errors=$(grep ' error: ' <<<"$output")
  if [[ $errors != *"${line#* => }"* || $errors == *$'\n'* ]] || (($(wc -l <<<"$output") > 24)); then
    printf '%s\n%s\n' "$line" "$output" >&2
    return 1
  fi
}

export -f check
grep -v '^#' misuse/cases.txt | xargs -d '\n' -n1 -P"$(nproc)" bash -c 'check "$@"' - "$@"
