#!/usr/bin/env bash
# Compiles one file of CUDA or HIP for sim, through the translator. It is CMake's launcher for g++:
#
#   sim-compile.sh TRANSLATOR CACHE CLANG CLANG_FLAG... -- G++ ARGUMENT...
#
# rocPRIM is written for clang, so a HIP file that includes it, directly or not, is compiled by clang instead.
# So is any file that has the definition PC_SIM_WITH_CLANG.
# CACHE and CLANG end in NOTFOUND if there is none.
set -euo pipefail

translator=$1 cache=$2 clang=$3
shift 3
clang_flags=()
while [[ $1 != -- ]]; do
    clang_flags+=("$1")
    shift
done
gcc=$2
shift 2

# With another dialect, g++ does not call the function by which sim finds shared variables.
# sim/conversion.h needs a check on each cast, and the cast to stay next to it.
gcc_command=("$gcc" "$@" -mtls-dialect=gnu -fsanitize=float-cast-overflow -fno-tree-sink -fno-tree-ter
    -no-integrated-cpp -wrapper "$translator")

flags=() depfile_flags=() hip=false needs_clang=false
while (($# > 0)); do
    case $1 in
    -c) source=$2 && shift ;;
    -o) object=$2 && shift ;;
    -x) shift ;;
    -MT | -MF) depfile_flags+=("$1" "$2") && shift ;;
    -MD) depfile_flags+=("$1") ;;
    -DPC_SIM_AS_HIP) flags+=("$1") && hip=true ;;
    -DPC_SIM_WITH_CLANG) needs_clang=true ;;
    # These are for gcc alone.
    --param=* | --coverage | -finline-small-functions | -fno-extern-tls-init | -fno-gnu-unique | -fno-tree-*) ;;
    -fno-ipa-* | -fno-builtin-mem* | -fsanitize=thread,* | -ftrivial-auto-var-init=* | -mtls-dialect=*) ;;
    *) flags+=("$1") ;;
    esac
    shift
done

# g++ lists what it can of the includes even if it rejects one. rocThrust includes rocPRIM only under clang.
includes_rocprim() {
    local includes
    includes=$("$gcc" "${flags[@]}" -x c++ -M -MG "$source" 2>/dev/null) || true
    [[ $includes =~ rocprim_version\.hpp|rocprim/[^[:space:]]*config\.hpp|rocthrust_version\.hpp ]]
}

if $hip && includes_rocprim; then
    flags+=(-DPC_SIM_WITH_ROCPRIM)
elif ! $needs_clang; then
    exec "${gcc_command[@]}"
fi
if [[ $clang == *NOTFOUND ]]; then
    echo "primcheck: on sim, $source needs clang 15 or later, as all that includes rocPRIM does, and CMake found" \
        "none. Install one, or name it in PRIMCHECK_SIM_CLANG, or leave sim out of BACKENDS." >&2
    exit 1
fi

launcher=()
[[ $cache == *NOTFOUND ]] || launcher=("$cache")
flags+=("${clang_flags[@]}")
trap 'rm -f "$object.ii"' EXIT
"$clang" "${flags[@]}" "${depfile_flags[@]}" -x c++ -E "$source" -o "$object.ii"

# The prelude is in the file by now.
code_flags=()
for flag in "${flags[@]}"; do
    [[ $flag == --include=* ]] || code_flags+=("$flag")
done
"$translator" true -fpreprocessed "$object.ii"
"${launcher[@]}" "$clang" "${code_flags[@]}" -c "$object.ii" -o "$object"
