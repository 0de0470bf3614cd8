#!/usr/bin/env bash
# A run of several planted faults must give one entry for each, in the terminal, on the page and in junit.xml.
# Usage: five-faults.sh PROGRAM SUBJECT...
set -euo pipefail

program=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
    if [[ "$2" != "$3" ]]; then
        cat log
        printf '%s: expected %s, but got %s\n' "$1" "$2" "$3"
        exit 1
    fi
}

code=0
"$program" run --backend sim --device 0 --out out "${@/#/--subject=}" >log || code=$?
expect "the exit code" 1 "$code"
expect "the heading" "$# groups of failures:" "$(grep 'of failures:$' log)"
expect "cards on the page" $# "$(grep -c '<details class="group fail' out/report.html)"
expect "failures in junit.xml" $# "$(grep -c '<failure ' out/junit.xml)"
expect "races that the page shows without their source" "" \
    "$(awk -v RS='<details class="group' '/class="check">race/ && !/<mark>/ { print NR - 1 }' out/report.html)"
for subject; do
    expect "entries of $subject" 1 "$(grep -c "^  $subject, " log)"
    expect "failures of $subject" 1 "$(grep -cE "classname=\"$subject on .* time=\"[0-9.]+\" file=\".*<failure " out/junit.xml)"
    expect "other subjects in its entry" "" "$(sed -n "\|^  $subject, |,\|primcheck repro|p" log | grep -o 'faulty/[a-z0-9-]*' | grep -vx "$subject")"
done
