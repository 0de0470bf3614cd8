#!/usr/bin/env bash
# Screens GPUs: each runs every case, and the report names one that disagrees with the others.
# Usage, in an unpacked bundle or a build folder: sbatch --nodes=N [SBATCH OPTION]... slurm.sbatch [RUN OPTION]...
#SBATCH --job-name=primcheck
#SBATCH --time=1:00:00
#SBATCH --gpus-per-node=1
#SBATCH --ntasks-per-node=1
#SBATCH --signal=TERM@60
#SBATCH --open-mode=append
set -euo pipefail

# A task with several GPUs checks them all. It must not pass on the CPU for want of one.
export PRIMCHECK_REQUIRE_GPU=1
out=primcheck-$SLURM_JOB_ID
log=$(mktemp)
trap 'rm -f "$log"' EXIT

screen() {
    srun --mpi=pmix --kill-on-bad-exit "${PRIMCHECK:-bin/primcheck}" run --every-device --resume --out "$out" "$@" 2>&1 |
        tee "$log"
}

status=0
screen "$@" || status=$?

# A requeued job may get other GPUs, of which the earlier results say nothing. srun's exit code does not show this,
# since it may be that of a rank which it killed.
if ((status != 0 && ${SLURM_RESTART_COUNT:-0} > 0)) && grep -qF "cannot resume the run in $out: this one has" "$log"; then
    mv --no-target-directory "$out" "$out-before-$SLURM_RESTART_COUNT"
    echo "Starting afresh. The earlier results are in $out-before-$SLURM_RESTART_COUNT"
    status=0
    screen "$@" || status=$?
fi

# A sick GPU may be why the job was requeued, so a pass on others must not hide it.
for earlier in "$out"-before-*; do
    if grep -qsE '"status": ?"(fail|flaky|crash|timeout)"' "$earlier/results.jsonl"; then
        echo "A subject failed before the job was requeued. To see it: primcheck report $earlier"
        status=$((status == 0 ? 1 : status))
    elif [[ -s $earlier/doubts.jsonl ]] || grep -qsE '"doubtful": ?true' "$earlier/run.json"; then
        echo "There was a fault before the job was requeued. To see it: primcheck report $earlier"
        status=$((status == 0 ? 3 : status))
    fi
done
exit "$status"
