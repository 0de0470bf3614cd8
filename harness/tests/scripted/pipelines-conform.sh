#!/usr/bin/env bash
# ci/conform passes on sim only if there is no GPU, or if it is asked to. Usage: pipelines-conform.sh PROGRAM MODULES
set -euo pipefail
modules=$(realpath "$2")
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

# A checkout whose program is built already. Its cmake notes what it is asked, and links in the modules of the backend:
# the mock for cuda. It then fails if it was asked for what BREAKS names.
home=$(dirname "$primcheck")/..
mkdir -p ci tools build/bin build/lib/primcheck machine/dev
cp "$ci/conform" ci
{
    cat "$ci/common.sh"
    echo 'install_packages() { false; }'
} >ci/common.sh
cp "$primcheck" build/bin
ln -s "$home/share" build
cat >tools/cmake <<END
#!/bin/sh
echo "\$*" >>asked
case "\$*" in
*'BACKENDS= '*) rm -f build/lib/primcheck/*.so ;;
*BACKENDS=sim*) ln -s "$home/lib/primcheck/backend.sim.so" "$modules"/wrong/* build/lib/primcheck ;;
*BACKENDS=cuda*) ln -s "$modules"/mock/* build/lib/primcheck ;;
esac
case "\$*" in *\${BREAKS:-nothing}*) exit 1 ;; esac
END
chmod +x tools/cmake
export PATH=$PWD/tools:$PATH PRIMCHECK_SYSROOT=$PWD/machine CUDACXX=absent-nvcc
unset PRIMCHECK_REQUIRE_GPU CUDA_VISIBLE_DEVICES HIP_VISIBLE_DEVICES CUDAARCHS PRIMCHECK_HIP_ARCHITECTURES
conform=(ci/conform --subject right/sort --case sort:n=9 --out out)

expect_asked() {
    grep -qF -- "$1" asked || fail "cmake was not given $1"
    rm asked
}

expect_withdrawn() {
    ! grep -qs '"exit_code": 0' out/run.json || fail "the earlier pass stands"
}

BREAKS=--target expect_exit 3 "${conform[@]}"
expect_printed 'The program did not build'
expect_exit 0 "${conform[@]}"
BREAKS=BACKENDS=sim expect_exit 3 "${conform[@]}"
expect_printed 'The simulator did not build'
expect_withdrawn
CUDACXX=true MOCK_DEVICES=0 expect_exit 77 "${conform[@]}" --backend cuda
expect_asked -UCMAKE_CUDA_ARCHITECTURES

expect_exit 0 "${conform[@]}"
expect_printed 'on sim, since this machine has no GPU'
PRIMCHECK_REQUIRE_GPU=1 expect_exit 3 "${conform[@]}"

for file in dxg nvidia0; do
    expect_exit 0 "${conform[@]}"
    touch "machine/dev/$file"
    expect_exit 3 "${conform[@]}"
    expect_printed 'there is no absent-nvcc on the PATH'
    expect_printed '--backend sim'
    expect_withdrawn
    expect_exit 0 "${conform[@]}" --backend sim
    CUDACXX=true expect_exit 0 "${conform[@]}" --backend=sim
    grep -q '"backend": "sim"' out/run.json || fail "it did not run on sim"
    CUDACXX=true BREAKS=BACKENDS=sim expect_exit 0 "${conform[@]}"
    grep -q '"backend": "cuda"' out/run.json || fail "it did not run on the GPU"
    expect_asked -DCMAKE_CUDA_ARCHITECTURES=native
    CUDACXX=true CUDAARCHS=80 BREAKS=BACKENDS=cuda expect_exit 3 "${conform[@]}"
    expect_asked -DCMAKE_CUDA_ARCHITECTURES=80
    expect_withdrawn
    CUDACXX=true MOCK_DEVICES=broken expect_exit 3 "${conform[@]}"
    rm "machine/dev/$file"
done

touch machine/dev/kfd
ln -s /bin/true tools/hipcc
expect_exit 3 "${conform[@]}"
expect_asked '-DPRIMCHECK_TYPES= -DPRIMCHECK_HIP_ARCHITECTURES=native'
expect_printed 'has a GPU for hip'
