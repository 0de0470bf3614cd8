#!/usr/bin/env bash
# A worker that cannot be killed is abandoned, its device is retired, and the other device goes on.
# Usage: unkillable.sh PROGRAM MOCK_MODULES PRELOAD
set -euxo pipefail

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
printf 'version: 1\ngroups: [{op: sort, product: {n: 10..40}}]\n' >"$out/suite.yaml"

status=0
MOCK_DEVICES=2 LD_PRELOAD=$3 "$1" run --backend cuda --modules "$2" --subject wrong/hang --suite "$out/suite.yaml" \
    --timeout 2s --wrap env --out "$out/run" >"$out/printed" || status=$?
cat "$out/printed"
((status == 3))
[[ $(grep -c 'the device cannot be used: the worker, process [0-9]*, cannot be killed' "$out/printed") == 1 ]]
[[ $(grep -c '"case":"sort:n=13".*"timeout"' "$out/run/results.jsonl") == 1 ]]
[[ $(grep -c '"pass"' "$out/run/results.jsonl") == 30 ]]
