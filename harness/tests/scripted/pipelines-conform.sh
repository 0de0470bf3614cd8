#!/usr/bin/env bash
# ci/conform passes on sim only if there is no GPU, or if it is asked to. Usage: pipelines-conform.sh PROGRAM MODULES
set -euo pipefail
modules=$(realpath "$2")
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

# A checkout that is built already, for sim. Its cmake adds the mock backend when it is told to build for cuda.
home=$(dirname "$primcheck")/..
mkdir -p ci tools build/bin build/lib/primcheck machine/dev
cp "$ci/conform" ci
{
    cat "$ci/common.sh"
    echo 'install_packages() { :; }'
} >ci/common.sh
cp "$primcheck" build/bin
ln -s "$home/share" build
ln -s "$home/lib/primcheck/backend.sim.so" "$modules"/wrong/* build/lib/primcheck
cat >tools/cmake <<END
#!/bin/sh
case "\$*" in
*BACKENDS=sim*) rm -f build/lib/primcheck/*.cuda.so ;;
*BACKENDS=cuda*) ln -s "$modules"/mock/* build/lib/primcheck ;;
esac
END
chmod +x tools/cmake
export PATH=$PWD/tools:$PATH PRIMCHECK_SYSROOT=$PWD/machine CUDACXX=absent-nvcc
unset PRIMCHECK_REQUIRE_GPU CUDA_VISIBLE_DEVICES HIP_VISIBLE_DEVICES
conform=(ci/conform --subject right/sort --case sort:n=9 --out out)

expect_exit 0 "${conform[@]}"
expect_printed 'on sim, since this machine has no GPU'
PRIMCHECK_REQUIRE_GPU=1 expect_exit 3 "${conform[@]}"

for file in dxg nvidia0; do
    expect_exit 0 "${conform[@]}"
    touch "machine/dev/$file"
    expect_exit 3 "${conform[@]}"
    expect_printed 'there is no absent-nvcc on the PATH'
    expect_printed '--backend sim'
    ! grep -qs '"exit_code": 0' out/run.json || fail "the earlier pass stands"
    expect_exit 0 "${conform[@]}" --backend sim
    CUDACXX=true expect_exit 0 "${conform[@]}" --backend=sim
    grep -q '"backend": "sim"' out/run.json || fail "it did not run on sim"
    CUDACXX=true expect_exit 0 "${conform[@]}"
    grep -q '"backend": "cuda"' out/run.json || fail "it did not run on the GPU"
    CUDACXX=true MOCK_DEVICES=broken expect_exit 3 "${conform[@]}"
    rm "machine/dev/$file"
done

touch machine/dev/kfd
expect_exit 3 "${conform[@]}"
expect_printed 'has a GPU for hip'
