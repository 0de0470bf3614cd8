#!/usr/bin/env bash
# Links a module of PTX for sim, without NVIDIA's runtime and driver. It is CMake's launcher for the linker:
#
#   sim-ptx-link.sh NM G++ ARGUMENT...
#
# It defines whatever the module still wants of CUDA, which the stand-in for the runtime does not have.
set -euo pipefail

nm=$1
shift
link=() previous=''
for argument; do
    [[ $previous != -o ]] || module=$argument
    [[ $argument =~ (^-l|/lib)(cudart|cudart_static|cudadevrt|cuda)(\.a|\.so[.0-9]*)?$ ]] || link+=("$argument")
    previous=$argument
done

define() {
    case $1 in
    __cudaRegisterLinkedBinary*)
        echo "void $1(void *call, void *file) { pc_stand_in_register_linked_file(call, file); }"
        ;;
    # Hints change nothing.
    cudaMemAdvise* | cudaMemPrefetchAsync* | cudaStreamAttachMemAsync* | cudaStreamSetAttribute* | cudaProfiler* | \
        cudaFuncSetSharedMemConfig | cudaThreadExchangeStreamCaptureMode)
        echo "int $1(void) { return 0; }"
        ;;
    # It returns a struct, through a pointer that must come back.
    cudaCreateChannelDesc) echo "void *$1(void *result) { pc_stand_in_lack(\"textures\"); return result; }" ;;
    # A library may name many calls that it never makes, so only a call is an error.
    *) echo "int $1(void) { return pc_stand_in_lack(\"${1%%_@(v[0-9]|pt)*}\"); }" ;;
    esac
}

shopt -s extglob
"${link[@]}"
symbols=$("$nm" --dynamic --undefined-only --portability "$module")
if names=$(grep -oE '^(cu|cuda|__cuda)[A-Z][A-Za-z0-9_]* U' <<<"$symbols"); then
    {
        echo '#pragma GCC visibility push(hidden)'
        echo 'int pc_stand_in_lack(const char *what);'
        echo 'void pc_stand_in_register_linked_file(void *call, void *file);'
        while read -r name _; do
            define "$name"
        done <<<"$names"
    } | "${link[@]}" -w -x c -
fi
