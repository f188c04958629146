#!/usr/bin/env bash
# join.sh OUTPUT SOURCE... writes several C++ sources as one. Each file pays again for Thrust and
# for the templates that it shares with others, so few long files compile sooner than many short.
# A source's opening #include lines stay outside, and the rest of it gets a namespace of its own.
set -euo pipefail

output=$1
shift
for source; do
  source=$(realpath "$source")
  name=${source##*/}
  awk -v path="$source" -v folder="${source%/*}" -v name="${name//[^a-z0-9]/_}" '
    NR == 1 { print "#line 1 \"" path "\"" }
    !is_open && /^[^#\/ ]/ { is_open = 1; print "namespace " name " {\n#line " NR }
    /^#include "/ && split($0, part, "\"") && (getline beside <(folder "/" part[2])) > 0 {
      $0 = "#include \"" folder "/" part[2] "\""
    }
    /^int main\(/ { $0 = $0 "  // NOLINT(misc-use-internal-linkage)" }
    { print }
    END { if (is_open) print "}" }' "$source"
done >"$output"
