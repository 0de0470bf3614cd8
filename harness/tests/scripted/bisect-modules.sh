#!/usr/bin/env bash
# ci/build-modules builds a user's source with each combination, into folders that `bisect` can tell apart.
set -euo pipefail
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

write_subject 'my sort.c'
echo 'PC_MODULE("sim", 0, "a compiler", "", NULL)' >>'my sort.c'
write_library old 0
write_library new/include 'FAST'
write_library torn '0 +'
build=("$ci/build-modules" --source 'my sort.c' --compiler g++)

expect_exit 1 "${build[@]}" --headers old --headers torn --headers=new --flags -DFAST=0 --flags '-DFAST=1 -DNAME="x"' --out m
expect_printed 'It does not build; see m/3-torn-DFAST=0/build.log'
expect_exit 0 "$primcheck" bisect --backend sim --subject acme/sort --case sort:n=1 m/*
expect_printed 'Broken in m/6-new-DFAST=1-DNAME=x (g++ '
expect_printed 'SKIP  m/4-torn-'
expect_printed "the headers ($PWD/old -> $PWD/new) and the flags (-DFAST=0 -> -DFAST=1 -DNAME=\"x\") together"

# Ordinary CUDA is built for sim too.
cat >copy.cu <<'END'
#include <primcheck/subject.h>

__global__ void copy(const uint32_t *from, uint32_t *to) {
    *to = *from + WRONG;
}

static const char *run(const pc_call *call) {
    copy<<<1, 1, 0, (cudaStream_t)call->stream>>>((const uint32_t *)call->keys_in, (uint32_t *)call->keys_out);
    return NULL;
}

PC_SUBJECT("acme/sort", PC_SORT, NULL, NULL, NULL, NULL, run);
END
expect_exit 0 "$ci/build-modules" --source copy.cu --backend sim --flags -DWRONG=1 --flags -DWRONG=0 --out cuda
expect_exit 0 "$primcheck" bisect --backend sim --subject acme/sort --case sort:n=1 cuda/*
expect_printed 'Responsible: the flags (-DWRONG=1 -> -DWRONG=0).'

# refuse CODE MESSAGE OPTION...
refuse() {
    expect_exit "$1" "$ci/build-modules" "${@:3}"
    expect_printed "$2"
}
refuse 2 'is not a new or empty folder' --subject own/heads --backend sim --out m
refuse 2 'either --subject or --source' --out x
refuse 2 '--out DIR is missing' --subject cub/radix
refuse 2 '--out needs a value' --out
refuse 2 "unknown option '--header'" --header old
refuse 2 '--headers absent: no such folder' --headers absent
refuse 2 '--compiler absent: no such program' --compiler absent
refuse 2 'give one family/name' --subject 'cub/*' --out x
refuse 2 'own/heads uses no library' --subject own/heads --headers old --out x
refuse 2 '--backend is missing' --subject own/heads --out x
refuse 2 'not architectures of cuda' --subject cub/radix --gpus gfx942 --out x
refuse 2 'own/bucket-nvshmem is not built for the backend sim' --subject own/bucket-nvshmem --backend sim --out y
CUDACXX=false refuse 3 'no nvcc of version 12 or later' --subject cub/radix --backend sim --out y
refuse 2 'only an nvcc builds cub/radix for sim' --subject cub/radix --backend sim --compiler g++ --out y
refuse 1 "PRIMCHECK_ROCM_DIR is" --subject hipcub/scan --backend sim --headers old --out w
refuse 3 "names 'own/haeds'" --subject own/haeds --backend sim --out z
[[ -z $(find y z -mindepth 1) ]] || fail "a refusal left something that is in the way of the corrected command"
[[ ! -e x ]] || fail "bad usage left a folder"
