#!/usr/bin/env bash
# `git bisect run ci/bisect-step` finds a planted commit in a copy of rocPRIM, past commits that do not build.
set -euo pipefail
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

# The layout of a checkout, which has only a template of its version header.
git init --quiet
mkdir -p rocprim/include
for prefix in "${ROCM_PATH:-/opt/rocm}" /usr; do
    [[ ! -d $prefix/include/rocprim ]] || break
done
cp -rL "$prefix/include/rocprim" rocprim/include
version=rocprim/include/rocprim/rocprim_version.hpp
mv "$version" "$version.in"
echo 'set(VERSION_STRING "2.10.9")' >CMakeLists.txt
commit 'Start'

file=rocprim/include/rocprim/block/detail/block_adjacent_difference_impl.hpp
sed -i '1i #include "not_written_yet.hpp"' "$file" && commit 'Break the build'
commit 'Leave it broken'
commit 'Leave it broken still'
sed -i 1d "$file" && commit 'Mend the build'
sed -i 's/return op(b, a);/return op(a, a);/; s/return op(a, b);/return op(b, b);/' "$file" && commit 'Plant a fault'
commit 'Go on'

git bisect start HEAD HEAD~6 >/dev/null
expect_exit 0 git bisect run "$ci/bisect-step" --primcheck "$primcheck" --backend sim \
    --subject rocprim/adjacent-difference --case heads:n=300
expect_printed 'Responsible: the headers'
expect_printed 'this commit does not build'
expect_printed "$(git rev-parse ':/Plant a fault') is the first bad commit"
