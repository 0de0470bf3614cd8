#!/usr/bin/env bash
# `native` gives machine code and PTX for the GPUs that the driver lists now. Usage: hosts-native.sh PROGRAM NVCC
set -euo pipefail
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

# All that nvcc asks of a driver. GPUS has two digits for each.
mkdir driver
cc -shared -fPIC -o driver/libcuda.so.1 -x c - <<'END'
#include <stdlib.h>
#include <string.h>
enum { NO_DEVICE = 100, MAJOR = 75 };
int cuInit(unsigned flags) { return getenv("GPUS")[0] == '\0' ? NO_DEVICE : 0; }
int cuGetErrorName(int error, const char **name) { *name = "CUDA_ERROR_NO_DEVICE"; return 0; }
int cuDeviceGetCount(int *count) { *count = strlen(getenv("GPUS")) / 2; return 0; }
int cuDeviceGet(int *device, int index) { *device = index; return 0; }
int cuDeviceGetAttribute(int *value, int attribute, int device) {
    *value = getenv("GPUS")[2 * device + (attribute != MAJOR)] - '0';
    return 0;
}
END
export LD_LIBRARY_PATH=$PWD/driver CUDACXX=$2
configure=(cmake -S "$ci/.." -B "$scratch/build" -DPRIMCHECK_HARNESS=OFF -DPRIMCHECK_BACKENDS=cuda
    -DPRIMCHECK_SUBJECTS=own/gather -DCMAKE_CUDA_ARCHITECTURES=native)
ln -s "$(command -v g++)" "$scratch/chosen-g++"

expect_code() {
    local -r code=$(grep -oE 'code=\[[a-z0-9_,]*' "$scratch/build/compile_commands.json" | cut -c 7- | sort -u | paste -sd ' ')
    [[ $code == "$1" ]] || fail "it would build '$code', not '$1'"
}

GPUS=86 expect_exit 0 "${configure[@]}" -DCMAKE_CUDA_HOST_COMPILER="$scratch/chosen-g++"
expect_code compute_86,sm_86
grep -qF chosen-g++ "$scratch/build/compile_commands.json" || fail "nvcc is not given the chosen host compiler"
GPUS=908090 expect_exit 0 "${configure[@]}"
expect_code 'compute_80,sm_80 compute_90,sm_90'
for gpus in '' 13; do
    GPUS=$gpus expect_exit 1 "${configure[@]}"
    expect_printed 'nvcc finds no GPU'
done
