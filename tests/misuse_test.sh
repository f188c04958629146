#!/usr/bin/env bash
# Each line of misuse/cases.txt must give one error, with its message, in a screen of output. The
# arguments are the compiler and its flags.
set -u
shopt -s lastpipe
status=0
grep -v '^#' misuse/cases.txt | while read -r line; do
  output=$(echo "int main() { ${line% => *} }" |
    "$@" -std=c++20 -fsyntax-only -include misuse/scene.hpp -x c++ - 2>&1)
  errors=$(grep ' error: ' <<<"$output")
  if [[ $errors != *"${line#* => }"* || $errors == *$'\n'* ]] || (($(wc -l <<<"$output") > 24)); then
    printf '%s\n%s\n' "$line" "$output" >&2
    status=1
  fi
done
exit $status
