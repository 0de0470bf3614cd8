#!/usr/bin/env bash
# All that has been built for users needs only glibc 2.28. Usage: hosts-glibc.sh PROGRAM COMPILER
set -euo pipefail
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

home=$(dirname "$primcheck")/..
expect_exit 0 "$ci/check-glibc" "$home"/{bin,lib*}
expect_exit 2 "$ci/check-glibc" .

# A library that asks for a version which no glibc has.
echo 'GLIBC_2.99 { novelty; };' >versions
echo 'void novelty(void) {}' | "$2" -shared -fPIC -x c - -Wl,--version-script=versions -o ../libnew.so
echo 'void novelty(void); void call(void) { novelty(); }' | "$2" -shared -fPIC -x c - -L.. -lnew -o module.so
expect_exit 1 "$ci/check-glibc" .
expect_printed 'module.so needs GLIBC_2.99 for novelty'
