#!/usr/bin/env bash
# Checks that the op of docs/adding-an-op.md gets all that the page promises.
# Usage: new_op.sh PRIMCHECK SUITE MODULES
set -euo pipefail
primcheck=$1 suite=$2 modules=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Usage: expect EXIT_CODE TEXT ARGUMENTS...
expect() {
    local code=0
    "$primcheck" "${@:3}" >printed 2>&1 || code=$?
    if [[ $code != "$1" ]] || ! grep -qF -- "$2" printed; then
        echo "primcheck ${*:3}: expected exit code $1 and '$2', but got $code and:"
        cat printed
        exit 1
    fi
}

sim=(--backend sim --modules "$modules/toy")
mock=(--backend cuda --modules "$modules/toy" --modules "$modules/mock" --verify device)
wrong=reverse:type=i16,n=1000,within=halves

expect 0 "$wrong" list cases --suite "$suite"
expect 0 "PASSED: 96 pass" run "${sim[@]}" --subject toy/right --suite "$suite" --out right
expect 0 "PASSED: 48 pass" run "${mock[@]}" --subject toy/right --suite "$suite" --out right-on-gpu
expect 1 "not in order" run "${mock[@]}" --subject toy/wrong --suite "$suite" --out wrong-on-gpu
expect 1 "not in order" run "${sim[@]}" --subject toy/wrong --suite "$suite" --out wrong
grep -qF toy/wrong wrong/report.html

expect 0 "n=101" shrink "${sim[@]}" --subject toy/wrong --case "$wrong" --out shrunk
expect 0 dumped dump "$wrong" --out dumped
test -s dumped/out_items.npy
expect 0 repro.sh repro "${sim[@]}" --subject toy/wrong --case "$wrong" --out reproducer
test -s reproducer/out_items.npy
