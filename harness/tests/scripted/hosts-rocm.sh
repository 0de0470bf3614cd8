#!/usr/bin/env bash
# A module for one ROCm neither runs on the runtime of another, nor fails without a remedy.
# Usage: hosts-rocm.sh PROGRAM MODULES COMPILER
set -euo pipefail
modules=$(realpath "$2")
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"
compiler=$3

# build_family FAMILY RELEASE: a module on the mock, which links a runtime of that release.
build_family() {
    echo "int release = $2;" | "$compiler" -shared -x c - -Wl,-soname,"libamdhip64.so.$2" -o "libamdhip64.so.$2"
    "$compiler" -shared -fPIC -D_GNU_SOURCE -DBACKEND='"cuda"' -DFAMILY="\"$1\"" -I"$ci/../harness/include" \
        "$ci/../harness/tests/modules/family.c" -Wl,--no-as-needed,-rpath,"$PWD" "./libamdhip64.so.$2" -o "m/$1.cuda.so"
}

mkdir m
cp "$modules/mock/backend.cuda.so" m
run=("$primcheck" run --backend cuda --modules m --case sort:n=9)
build_family cub 105
build_family own 105
expect_exit 0 "${run[@]}"

build_family own 106
expect_exit 3 "${run[@]}"
expect_printed "libamdhip64.so.106, but the backend or another module has loaded"

rm m/cub.cuda.so libamdhip64.so.106
expect_exit 3 "${run[@]}"
expect_printed 'It was built for another ROCm, or none is installed; primcheck-rebuild'
