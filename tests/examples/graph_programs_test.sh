#!/usr/bin/env bash
# Runs the graph programs, which are in the folder $1, as a user would.
set -euo pipefail
PATH=$(realpath "$1"):$PATH
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

fail() {
  echo "$*" >&2
  exit 1
}

# prints OUTPUT COMMAND..., with | for line ends.
prints() {
  local found
  found=$("${@:2}" | paste -sd'|')
  [[ $found == "$1" ]] || fail "${*:2} printed '$found', not '$1'"
}

# refuses MESSAGE COMMAND...
refuses() {
  ! "${@:2}" >printed 2>message || fail "${*:2} succeeded"
  grep -qF -- "$1" message || fail "${*:2} said '$(<message)', not '$1'"
  [[ ! -s printed ]] || fail "${*:2} printed a result"
}

printf '500 7 1\n7 90 2\n7 500 0\n' >path.txt
prints '1 500 7|2 7 90|2 7 500' neighbor_sample path.txt --vertices 500,500 --fanout -1,2
prints '1 7 90|1 7 90' neighbor_sample --vertices 7 --fanout 2 path.txt --weighted --replace
prints '1 7 90|1 7 500|1 90 7|1 500 7' neighbor_sample path.txt --vertices all --fanout 9 --undirected
prints '7 90|90|500 7 90|7 90|90|500 7 90' random_walk path.txt --length 5 --walks-per-vertex 2 --weighted
printf 'from,to\nNew York,Rome\n' >cities.csv
prints $'Rome\tNew York\tRome|New York\tRome\tNew York' random_walk cities.csv --length 2 --undirected --p 9
prints '3 0|3 0' rmat --scale 2 --edges 2 --quadrants 0,0,1,0

printf 'from,to\nbob,#ai\n#ai,bob\n' >tags.csv
refuses 'tags.csv:3: this may be a comment' neighbor_sample tags.csv
neighbor_sample tags.csv --no-comments >printed 2>message
grep -qF "line 2 as the first edge, from 'bob' to '#ai'" message

printf 'amount;payee;payer\n0;b;a\n2;c;a\n' >payments.csv
refuses '--columns' neighbor_sample payments.csv
neighbor_sample payments.csv || [[ $? == 1 ]]
prints '1 a b|1 a c' neighbor_sample payments.csv --columns payer,payee
prints '1 a c|1 a c|1 a c' \
  neighbor_sample payments.csv --columns 3,2,amount --separator ';' --fanout 3 --replace
printf 'user,item,rating\n1,1,5\n2,1,4\n' >ratings.csv
refuses '--bipartite' neighbor_sample ratings.csv
prints '1 right:1 left:1|1 right:1 left:2' \
  neighbor_sample ratings.csv --bipartite --undirected --vertices right:1 --fanout -1
refuses 'left:7 and right:7' neighbor_sample ratings.csv --bipartite --vertices 1
printf '"a,b",c\nc,"a,b"\n' >commas.csv
prints '1 a,b c' neighbor_sample commas.csv --vertices '"a,b"' --fanout 1
refuses 'needs inner quotes' neighbor_sample commas.csv --vertices a,b
prints '1 1 2' neighbor_sample - --vertices 1.0e+00 <<<'1.0e+00 2.0e+00'
prints $'1\tAnn Lee\t42' neighbor_sample - --separator tab --names <<<$'Ann Lee\t42'

printf '1 2\n2 3\n3 3\n' >once.txt
refuses '--undirected to walk each edge both ways, or --directed' random_walk once.txt
prints '1 2|2 3|3 3' random_walk once.txt --length 1 --directed
prints '1 2|2 1' random_walk - --length 1 <<<$'# Undirected graph\n1 2'
prints '1 2|2 1' random_walk - --length 1 --directed <<<$'% sym\n1 2'

printf 'from,to,kind,when\na,b,mail,2024-03-01\na,c,call,2024-01-15\na,d,mail,2024-02-01\nc,d,mail,2024-06-01\n' >log.csv
prints '1 a c 2024-01-15 1|1 a d 2024-02-01 1' neighbor_sample log.csv --vertices a --time when --until 2024-02-29
prints '1 a d 2024-02-01 1|1 a b 2024-03-01 2' \
  neighbor_sample log.csv --vertices a,a --time 4 --until 2024-02-29,2025-01-01 --most-recent --fanout 1
prints '1 a b mail|1 a d mail' neighbor_sample log.csv --vertices a --type kind --fanout 0 --type-fanout mail=5
prints 'link c a|negative c b|1 c d|1 a b|1 a d' neighbor_sample --link c,a log.csv --negatives 1 --fanout 9 --pinned
prints '1 c d 1|1 c d 2' neighbor_sample log.csv --vertices c,c --disjoint
prints '1 c d|2 c d' neighbor_sample log.csv --vertices c --blocks --fanout 1,1
prints $'1\t1\t2\t2024-03-01 09:00\t1' \
  neighbor_sample - --vertices 1 --time 3 --until '2024-03-01 10:00' <<<$'1 2 2024-03-01 09:00\n1 3 2024-03-01 11:00'
prints 'link left:1 right:1|negative left:1 right:2' \
  neighbor_sample - --bipartite --link left:1,right:1 --negatives 1 --fanout 0 <<<$'1 1\n2 2\n3 2'
refuses "--until: the time '5' is a number" neighbor_sample log.csv --time when --until 5
refuses 'one for each of the 4' neighbor_sample log.csv --time when --until 2024-01-01,2024-01-02
refuses "no edge has type 'post'" neighbor_sample log.csv --type kind --type-fanout post=1,1,1
refuses 'as many hops as --fanout' neighbor_sample log.csv --type kind --type-fanout mail=1
refuses 'link 0 can have no negative' neighbor_sample log.csv --link a,b --negatives 1
refuses 'requires --time' neighbor_sample log.csv --until 5

# The seed decides, and neither the order of the lines nor the other vertices do.
rmat --scale 8 --edges 5000 --seed 010 --output rmat.txt
[[ $(wc -l <rmat.txt) == 5000 ]]
rmat --scale 8 --edges 5000 --seed 10 | cmp - rmat.txt
random_walk rmat.txt --q 2 --seed 1 >walks
sort rmat.txt | random_walk - --q 2 --seed 1 | cmp - walks
! random_walk rmat.txt --q 2 --seed 2 | cmp -s - walks || fail "the seed changed nothing"
prints "$(neighbor_sample rmat.txt --fanout 3 | grep '^1 8 ' | paste -sd'|')" \
  neighbor_sample rmat.txt --fanout 3 --vertices 8
[[ $(random_walk --weighted | wc -l) == 1024 ]]

gzip -k rmat.txt
random_walk rmat.txt.gz --q 2 --seed 1 | cmp - walks
{ head -n 9 rmat.txt | gzip && tail -n +10 rmat.txt | gzip; } | random_walk - --q 2 --seed 1 | cmp - walks
for bytes in 2000 -1; do
  head -c $bytes rmat.txt.gz >cut.gz
  refuses 'cut.gz: the gzip data is cut short' random_walk cut.gz
done
{ head -c -8 rmat.txt.gz && printf 12345678; } >damaged.gz
refuses 'damaged.gz: the gzip data is damaged' random_walk damaged.gz

printf '1 2 1\n2 3 -1\n' >bad.txt
echo kept >old
refuses "bad.txt:2: the weight '-1' is negative" random_walk bad.txt --weighted --output new
refuses "no vertex '8'" neighbor_sample path.txt --vertices 7,8 --output old
refuses 'absent.txt: No such file' random_walk absent.txt --output old
refuses 'this is the input file' random_walk path.txt --output ./path.txt
refuses 'cannot write /dev/full' rmat --output /dev/full
refuses 'cannot write absent/new' rmat --output absent/new
refuses "--p: '0' is not a number" random_walk --p 0
refuses "--fanout: '' is not a whole number" neighbor_sample --fanout 3,,2
refuses "--columns: '0' is not a whole number" random_walk path.txt --columns 0,1
refuses '--columns: name the source, the target' random_walk path.txt --columns 1
refuses 'excludes' random_walk path.txt --directed --undirected
refuses 'Is a directory' random_walk .
refuses 'the name of the file is missing' random_walk --output --weighted
refuses '--quadrants: they must add up to 1' rmat --quadrants .33,.33,.33,0
refuses 'from 0 to 63' rmat --scale 64
rmat --edges 1000000000000 --output new &
until compgen -G 'new.*' >/dev/null; do sleep 0.01; done
kill $!
wait $! || true
[[ $(<old) == kept ]]
! compgen -G 'new*' || fail "a partial file is left"
! compgen -G 'old?*' || fail "a partial file is left"
