#!/usr/bin/env bash
# The known issues that are drafted from a run of several planted faults must turn it green. Under another fault of the
# same kernel, the first subject's entries must leave it red.
# Usage: five-drafted.sh PROGRAM SUBJECT_WITH_THAT_FAULT SUBJECT...
set -euo pipefail

program=$1
sixth=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect_exit() {
    local expected=$1 code=0
    shift
    "$program" "$@" >log || code=$?
    if ((code != expected)); then
        cat log
        printf '%s: expected exit code %s, but got %s\n' "$*" "$expected" "$code"
        exit 1
    fi
}

run=(run --backend sim --device 0 --shard 1/12 --out out)
expect_exit 1 "${run[@]}" "${@/#/--subject=}"
expect_exit 0 draft out
expect_exit 0 "${run[@]}" "${@/#/--subject=}" --known primcheck-draft/known-issues.yaml
sed "s|${1#faulty/}|${sixth#faulty/}|g" primcheck-draft/known-issues.yaml >renamed.yaml
expect_exit 1 "${run[@]}" --subject "$sixth" --known renamed.yaml
grep -q '"status":"fail"' out/results.jsonl
