#!/usr/bin/env bash
# Builds a subject that gives no SIM_FROM. Its module comes from PTX, unless one of its files needs the other route.
# Then a note beside that file's object, OBJECT.refused, says why.
#
#   sim-either.sh ptx OWN -- COMMAND...             compiles a file for the module of PTX, or leaves that note
#   sim-either.sh source OBJECT... -- COMMAND...    compiles a file for the other module, if an OBJECT has a note
#   sim-either.sh choose OBJECT... -- FROM TO       copies that module over the one of PTX, if an OBJECT has a note
#
# OWN is primcheck's own folder of kernels.
set -euo pipefail

step=$1
shift
subjects=() refused=()
while [[ $1 != -- ]]; do
    subjects+=("$1")
    [[ ! -f $1.refused ]] || refused+=("$1")
    shift
done
shift

previous=''
for argument; do
    case $previous in
    -c) source=$argument ;;
    -o) object=$argument ;;
    -MF) depfile=$argument ;;
    esac
    previous=$argument
done

leave_empty() {
    as --noexecstack -o "$object" <<<''
}

# Prints the first of the subject's files that was written for sim's own headers.
file_that_names_sim() {
    local -a files=("$source")
    local file
    # shellcheck disable=SC2162 # a backslash in a depfile escapes a space or a line's end
    [[ ! -f $depfile ]] || read -a files <"$depfile" || true
    for file in "${files[@]}"; do
        if [[ -f $file && $file != "$object" ]]; then printf '%s\0' "$file"; fi
    done | xargs -0 grep -lE '\b(PC_BACKEND_SIM|PC_SIM_WAVE_SIZE|pc_sim_[a-z_]+)\b' -- | while read -r file; do
        [[ $(realpath -- "$file") == "$(realpath -- "${subjects[0]}")"/portable/* ]] || echo "$file"
    done | grep -m 1 .
}

case $step in
ptx)
    rm -f "$object.refused" "$depfile"
    if ! messages=$("$@" 2>&1); then
        printf '%s does not compile as CUDA:\n%s\n' "$source" "$messages" >"$object.refused"
        leave_empty
    elif file=$(set +o pipefail && file_that_names_sim); then
        echo "$file is written for sim's own headers" >"$object.refused"
    elif [[ -n $messages ]]; then
        echo "$messages" >&2
    fi
    [[ -f $depfile ]] || echo "$object: ${source// /\\ }" >"$depfile"
    ;;
source)
    if ((${#refused[@]} == 0)); then
        leave_empty
        echo "$object: $(realpath --no-symlinks --relative-to=. -- "${subjects[@]}" | sed 's/ /\\ /g' | paste -sd ' ')" >"$depfile"
    elif ! "$@"; then
        echo "primcheck: that was sim's second way to build the subject, from source. The first, from PTX, failed since" >&2
        cat -- "${refused[@]/%/.refused}" >&2
        # So that the next build tries the first way again.
        rm -f -- "${refused[@]}"
        exit 1
    fi
    ;;
choose)
    if ((${#refused[@]} > 0)); then
        echo "primcheck: ${2##*/} is built from source, and not from PTX. ${refused[0]}.refused says why." \
            "SIM_FROM chooses one way."
        cp -- "$1" "$2"
    fi
    ;;
esac
