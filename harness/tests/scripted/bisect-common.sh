# shellcheck shell=bash
# What the tests of the bisection's scripts share. Each takes the program, and works in a fresh folder.

primcheck=$(realpath "$1")
ci=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../../ci")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/a place"
cd "$scratch/a place" || exit
export primcheck ci GIT_CONFIG_GLOBAL=$scratch/gitconfig GIT_CONFIG_NOSYSTEM=1

fail() {
    cat "$scratch/printed"
    echo "FAILED: $*"
    exit 1
}

# expect_exit CODE COMMAND...
expect_exit() {
    local status=0
    "${@:2}" >"$scratch/printed" 2>&1 || status=$?
    ((status == $1)) || fail "'${*:2}' gave exit code $status, not $1"
}

expect_printed() {
    grep -qF -- "$1" "$scratch/printed" || fail "'$1' was not printed"
}

commit() {
    git add --all
    git -c user.name=primcheck -c user.email=primcheck@example.invalid commit --quiet --allow-empty --message "$1"
}

# A subject in C whose library is acme.h. WRONG says on which of its calls it fails.
write_subject() {
    cat >"$1" <<'END'
#include "acme.h"

#include <primcheck/module.h>
#include <stdlib.h>

static const char *accept(const pc_call *call, pc_contract *contract) {
    (void)call;
    contract->synchronous = true;
    return DECLINE;
}

static const char *run(const pc_call *call) {
    static int calls;
    calls++;
    *(uint32_t *)call->keys_out = *(const uint32_t *)call->keys_in + (WRONG);
    return NULL;
}

PC_SUBJECT("acme/sort", PC_SORT, "Acme", "1.0", accept, NULL, run);
END
}

# write_library FOLDER WRONG [DECLINE]
write_library() {
    mkdir -p "$1"
    printf '#define WRONG %s\n#define DECLINE %s\n' "$2" "${3:-NULL}" >"$1/acme.h"
}
