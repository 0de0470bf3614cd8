#!/usr/bin/env bash
# Screens GPUs: each runs every case, and the report names one that disagrees with the others.
# Usage, in an unpacked bundle or a build folder: sbatch --nodes=N [SBATCH OPTION]... slurm.sbatch [RUN OPTION]...
#SBATCH --job-name=primcheck
#SBATCH --time=1:00:00
#SBATCH --gpus-per-node=1
#SBATCH --ntasks-per-node=1
#SBATCH --signal=TERM@60
set -euo pipefail

# A task with several GPUs checks them all. It must not pass on the CPU for want of one.
export PRIMCHECK_REQUIRE_GPU=1
srun --mpi=pmix --kill-on-bad-exit "${PRIMCHECK:-bin/primcheck}" run --every-device --resume \
    --out "primcheck-$SLURM_JOB_ID" "$@"
