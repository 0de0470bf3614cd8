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

# A disk that fills up, and a kill between the two files, cost neither run.
job 0 0 right sort:n=50 sort:n=60
expect_exit 0 "$primcheck" run --backend sim --modules modules --out new --case=sort:n={50,60,70}
mkdir full killed
cat >full/cp <<'END'
#!/bin/sh
for folder; do :; done
head -c 9 "$2" >"$folder/results.jsonl"
exit 1
END
cat >killed/mv <<END
#!/bin/sh
[ "\$1" = -t ] || exec $(command -v mv) "\$@"
$(command -v mv) "\$1" "\$2" "\$3" "\$4"
exit 1
END
chmod +x full/cp killed/mv
PATH=$PWD/full:$PATH expect_exit 1 "$ci/compare-last-good" last-good new "$primcheck"
expect_kept 'sort:n=50 sort:n=60'
PATH=$PWD/killed:$PATH expect_exit 1 "$ci/compare-last-good" last-good new "$primcheck"
job 0 1 right sort:n=50 sort:n=60
expect_kept 'sort:n=50 sort:n=60 sort:n=70'
expect_exit 0 "$primcheck" compare last-good last-good

# Nor does a damaged run become the first good one.
echo '{"case' >new/results.jsonl
! "$ci/compare-last-good" first new "$primcheck" >"$scratch/printed" 2>&1 || fail "a damaged run passed"
[[ ! -e first/run.json ]] || fail "a damaged run was kept"
expect_exit 2 "$ci/compare-last-good" last-good ./last-good "$primcheck"
