#!/usr/bin/env bash
# The program given as $1 must write the words that docs/evidence.md says it does.
set -eu
words() { "$program" "${@:2}" | head -c $((4 * $1)) | od -An -v -tx4 -w4 | xargs; }
program=$1

# Philox's published answer for a zero key and counter.
[[ $(words 4 philox 0) == "6627e8d5 e169c58d bc57ac4c 9b00dbd8" ]]
# Random123's with eight rounds.
[[ $(words 4 philox8 0) == "618f177a 9920c1d7 1ec12dc0 c43b6eeb" ]]

# Keys take turns, past the end of the program's first batch too.
read -ra both <<<"$(words 3000 pcg 7 seeds 2)"
read -ra second <<<"$(words 1500 pcg 8)"
[[ ${both[1]} == "${second[0]}" && ${both[2999]} == "${second[1499]}" && ${both[0]} != "${both[1]}" ]]

"$program" xorwow 1 2>&1 | grep -q "no engine 'xorwow'"
"$program" pcg 1 seeds 0 2>&1 | grep -q "COUNT must be"
