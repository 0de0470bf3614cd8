#!/usr/bin/env bash
# ci/bisect-step finds the fix for a flaky fault, and stops where no commit is to blame.
set -euo pipefail
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

write_subject ../sort.c
step=("$ci/bisect-step" --primcheck "$primcheck" --backend sim --device 0 --source ../sort.c --headers lib
    --subject acme/sort --case sort:n=1)
GIT_DEFAULT_REF_FORMAT=reftable git init --quiet
write_library lib 'calls % 50 == 0' && commit 'Start'
write_library lib 'calls % 60 == 0' && commit 'Make it rarer'
write_library lib 'getenv("SICK") != NULL' && commit 'Fix it'
commit 'Go on'

git bisect start --term-old=broken --term-new=fixed HEAD HEAD~3 >/dev/null
expect_exit 0 git bisect run "${step[@]}"
expect_printed 'the case failed'
[[ $(git log -1 --format=%s refs/bisect/fixed) == 'Fix it' ]] || fail "another commit was named"

# The ends have been compared. Now the device goes wrong for every build, and then the worker does not start.
expect_exit 128 env SICK=1 "${step[@]}"
expect_printed 'the new end passed before and no longer does'
git bisect reset >/dev/null 2>&1
expect_exit 128 "${step[@]}" --wrap false
expect_printed 'the harness or the device is broken'

git bisect start HEAD HEAD~1 >/dev/null
expect_exit 128 "${step[@]}"
expect_printed 'the case does the same at both ends'
git bisect reset >/dev/null 2>&1

git bisect start --no-checkout HEAD HEAD~3 >/dev/null
# Where git is too old for reftable, this too leaves a BISECT_HEAD that only git finds.
[[ ! -f .git/BISECT_HEAD ]] || mv .git/BISECT_HEAD .git/refs
expect_exit 128 "${step[@]}"
expect_printed 'cannot work with --no-checkout'
rm -f .git/refs/BISECT_HEAD
git bisect reset >/dev/null 2>&1

# Outside a bisection it judges the files as they are.
write_library lib 1
expect_exit 1 "${step[@]}"
expect_exit 0 "${step[@]}" --fix
write_library lib 0 '"not yet"'
expect_exit 125 "${step[@]}"
expect_printed 'the case is skipped'
write_library lib 'absent()' && echo 'int absent(void);' >>lib/acme.h
expect_exit 125 "${step[@]}"
expect_printed 'undefined symbol: absent'

for mistake in '--case sort:n=x' '--primcheck absent' '--compiler absent' '--backend cude' '--sujbect x' --repeat; do
    # shellcheck disable=SC2086
    expect_exit 128 "${step[@]}" $mistake
done
