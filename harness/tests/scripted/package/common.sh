# shellcheck shell=bash
# Each test works in a temporary folder, with a space in every path.

scripts=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
work="$stage/a folder"
prefix="$work/primcheck"
log="$stage/log"
export scripts
mkdir "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

unpack() {
    tar --extract --file "$1" --directory "$work"
    test -x "$prefix/bin/primcheck" || fail "the package has no bin/primcheck"
}

# exits STATUS COMMAND...: STATUS is a number, or `badly` for any but 0. The output is kept for `said`.
exits() {
    local status=0
    echo "+ ${*:2}"
    "${@:2}" >"$log" 2>&1 || status=$?
    if [[ $1 != "$status" && ($1 != badly || $status == 0) ]]; then
        cat "$log"
        fail "it exited with $status, and should exit $1"
    fi
}

# CMake breaks its messages into lines as it likes.
said() {
    if [[ $(tr -s ' \n' ' ' <"$log") != *"$(tr -s ' ' <<<"$1")"* ]]; then
        cat "$log"
        fail "it did not say: $1"
    fi
}
