#!/usr/bin/env bash
# A requeued ci/slurm.sbatch resumes on the same GPUs, starts afresh on others, and forgets no failure.
# Usage: pipelines-slurm.sh PROGRAM MODULES
set -euo pipefail
modules=$(realpath "$2")
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

# With --kill-on-bad-exit, srun may give the code of a task that it killed.
mkdir tools m
cat >tools/srun <<'END'
#!/bin/sh
shift 2
"$@" && exit
status=$?
exit $((status == 2 ? 137 : status))
END
chmod +x tools/srun
cp "$modules"/{mock/backend,families/cub}.cuda.so m
export PATH=$PWD/tools:$PATH PRIMCHECK=$primcheck
job=(bash "$ci/slurm.sbatch" --backend cuda --modules m --case sort:n=9 --case sort:n=33)

export SLURM_JOB_ID=1
expect_exit 0 "${job[@]}"
SLURM_RESTART_COUNT=1 expect_exit 0 "${job[@]}"
[[ ! -e primcheck-1-before-1 ]] || fail "it did not resume on the same GPU"
MOCK_CARDS=1 expect_exit 137 "${job[@]}"
SLURM_RESTART_COUNT=2 MOCK_CARDS=1 expect_exit 0 "${job[@]}"
grep -q GPU-0000fe00 primcheck-1/run.json || fail "the new GPU was not checked"
grep -q '"pass"' primcheck-1-before-2/results.jsonl || fail "the earlier results are lost"
SLURM_RESTART_COUNT=3 MOCK_CARDS=1 expect_exit 137 "${job[@]}" --sujbect x
[[ ! -e primcheck-1-before-3 ]] || fail "bad usage was taken for other GPUs"

export SLURM_JOB_ID=2
MOCK_DEVICES=2 FAULT='cub device-1' expect_exit 1 "${job[@]}"
for count in 1 2; do
    SLURM_RESTART_COUNT=$count expect_exit 1 "${job[@]}"
    expect_printed 'primcheck report primcheck-2-before-1'
    grep -q '"exit_code": 0' primcheck-2/run.json || fail "the sound GPU did not pass"
done

export SLURM_JOB_ID=3
expect_exit 0 "${job[@]}"
sed -i 's/"finished"/"doubtful": true, &/' primcheck-3/run.json
SLURM_RESTART_COUNT=1 MOCK_DRIVER=2.0 expect_exit 3 "${job[@]}"
expect_printed 'There was a fault before'
