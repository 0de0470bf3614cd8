#!/usr/bin/env bash
# `native` gives the architectures of the AMD GPUs that the runtime would use. Usage: hosts-native-hip.sh PROGRAM
set -euo pipefail
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

printf '#!/bin/sh\necho "$*" >%s\n' "$scratch/asked" >"$scratch/hipcc"
chmod +x "$scratch/hipcc"
export PRIMCHECK_SYSROOT=$scratch
unset "${!HSA_OVERRIDE_GFX_VERSION@}"
configure=(cmake -S "$ci/.." -B "$scratch/build" -DPRIMCHECK_HARNESS=OFF -DPRIMCHECK_BACKENDS=hip
    -DPRIMCHECK_SUBJECTS=own/gather -DPRIMCHECK_HIP_ARCHITECTURES=native -DPRIMCHECK_HIPCC="$scratch/hipcc"
    -DPRIMCHECK_HIP_INCLUDE="$scratch" -DPRIMCHECK_HIP_RUNTIME=amdhip64)

expect_targets() {
    expect_exit 0 "${configure[@]}"
    local -r targets=$(grep -o 'gfx[0-9a-f]*' "$scratch/asked" | paste -sd ' ')
    [[ $targets == "$1" ]] || fail "it would build for '$targets', not '$1'"
}

# A CPU, and a GPU that a container was not given: its file opens, but cannot be read.
nodes=$scratch/sys/class/kfd/kfd/topology/nodes
mkdir -p "$nodes"/{0..4}
echo 'gfx_target_version 0' >"$nodes/0/properties"
ln -s /proc/self/mem "$nodes/1/properties"
expect_exit 1 "${configure[@]}"
expect_printed 'lists no AMD GPU'

echo 'gfx_target_version 90010' | tee "$nodes"/{2,3}/properties >/dev/null
echo 'gfx_target_version 100301' >"$nodes/4/properties"
expect_targets 'gfx90a gfx1031'
HSA_OVERRIDE_GFX_VERSION_4=10.3.0 expect_targets 'gfx90a gfx1030'
HSA_OVERRIDE_GFX_VERSION=9.0.12 HSA_OVERRIDE_GFX_VERSION_2=11.0.0 expect_targets 'gfx1100 gfx90c'
