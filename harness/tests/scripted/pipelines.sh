#!/usr/bin/env bash
# ci/compare-last-good keeps a run only if it passed and lost nothing. Usage: pipelines.sh PROGRAM MODULES
set -euo pipefail
modules=$(realpath "$2")
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

# job RUN_EXIT JOB_EXIT FAULT CASE...
job() {
    local -a cases=("${@:4}")
    echo "cc 1 -O $3" >modules/release
    expect_exit "$1" "$primcheck" run --backend sim --modules modules --out new "${cases[@]/#/--case=}"
    expect_exit "$2" "$ci/compare-last-good" last-good new "$primcheck"
}

expect_kept() {
    [[ $(grep -o 'sort:n=[0-9]*' last-good/results.jsonl | sort -u | xargs) == "$1" ]] || fail "another run was kept"
}

cp -r "$modules" modules
expect_exit 2 "$ci/compare-last-good" last-good new "$primcheck"
job 1 1 wrong sort:n=50
[[ ! -e last-good ]] || fail "a failed run was kept"
job 0 0 right sort:n=50
expect_printed 'nothing was compared'
job 0 0 right sort:n=50 sort:n=60
expect_kept 'sort:n=50 sort:n=60'
job 0 1 right sort:n=50
job 1 1 wrong sort:n=50 sort:n=60 sort:n=70
expect_kept 'sort:n=50 sort:n=60'
