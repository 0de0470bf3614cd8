#!/bin/bash
# Usage: expect.sh PRIMCHECK MODULES OUT
# Runs the subjects of this folder, whichever route built them.
set -euo pipefail

primcheck=$1 modules=$2 out=$3
folder=$(dirname "${BASH_SOURCE[0]}")
failures=0
plain=select:by=predicate,n=100

# run SUBJECT CASE...
run() {
    status=0
    printed=$("$primcheck" run --backend sim --modules "$modules" --out "$out" --subject "$1" "${@:2}" 2>&1) || status=$?
}

fail() {
    printf '%s\nFAILED: %s\n' "$printed" "$*"
    failures=$((failures + 1))
}

# wrong NAME PARAMETERS LINES TEXT: the first finding has the text, and names so many lines, each marked as a fault.
wrong() {
    run "wrong/$1" --case "$plain$2"
    local named place
    printed=${printed%%$'\n\n'*} # the summary repeats the finding
    printed=${printed%% also *}
    mapfile -t named < <(grep -oP ' at (\S*/)?\K\w+\.(cu|h):\d+' <<<"$printed")
    if [[ $status != 1 || $printed != *$4* || ${#named[@]} != "$3" ]]; then
        fail "wrong/$1$2 should name $3 lines and say: $4"
    fi
    for place in "${named[@]}"; do
        [[ $(sed -n "${place#*:}p" "$folder/${place%:*}") == *'// fault' ]] || fail "wrong/$1$2: $place is not at fault"
    done
}

run 'right/*' --case "$plain" --case "$plain,launch=graph" --case "$plain,launch=crowded" --case "$plain,calls=10" --repeat 2
if [[ $status != 0 ]] || grep -q '"status":"note"' "$out/results.jsonl"; then
    fail "a right subject is accused"
fi
run noted/pageable --case "$plain"
if [[ $status != 0 ]] || ! grep -q '"status":"note".*never waits for an asynchronous copy' "$out/results.jsonl"; then
    fail "noted/pageable has no note"
fi

for launch in '' ,launch=graph; do
    wrong no-wait "$launch" 2 "race: *no event or wait*write by a kernel in a side stream*read by a kernel in the call's"
    wrong event-too-early "$launch" 2 'race: *no event or wait*write by a kernel*read by a copy in a side stream'
    wrong use-before-allocation "$launch" 2 'race: *write by its allocation*write by a kernel'
    wrong free-in-other-stream "$launch" 2 'race: *by a kernel*write by a free'
done
wrong no-fork '' 1 "race: *this work does not wait for the call's stream"
wrong no-join '' 1 "race: *the call's stream does not wait for this work"
wrong no-join ,launch=graph 0 'error: the capture failed: capturing stream has unjoined work'
wrong fill-too-early '' 2 'race: *read by a kernel*write by a fill'
wrong null-stream '' 1 'race: *synchronous*by a kernel in the null stream'
wrong non-blocking-stream '' 2 'race: *write by a fill in the null stream*write by a kernel in a side stream'
for name in read-pinned read-registered read-after-other-wait read-after-one-query read-managed \
    read-managed-variable read-counter; do
    wrong $name '' 2 'race: *the host has not waited*write by a*read by the host'
done
wrong change-source '' 2 'race: *read by a copy*write by the host'
wrong staging ,calls=2 2 'race: *read by a copy*write by the host'
wrong free-at-once '' 2 'race: *by a kernel*write by the host'

for launch in '' ,launch=crowded; do
    for name in variable variable-without-lock variable-without-wait workspace constant counter; do
        wrong $name "$launch" 2 'race: *calls that run at once share it*of one call*of another call'
    done
done

wrong to-stack '' 1 'bounds: *writes 16 bytes of host memory, and its array ends after 8'
wrong from-stack '' 1 'bounds: *reads 16 bytes of host memory, and its array ends after 8'
wrong to-callers-stack '' 1 "bounds: *writes 800 bytes of host memory, and its function's stack frame ends"
wrong to-heap '' 1 'bounds: *writes 16 bytes of host memory, and its block of the heap ends after 8'
wrong to-variable '' 1 'bounds: *writes 16 bytes of host memory, and last_count ends after 8'

((failures == 0))
