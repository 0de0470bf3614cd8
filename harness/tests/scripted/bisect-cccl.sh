#!/usr/bin/env bash
# With no GPU, `git bisect run ci/bisect-step` finds a planted commit in a copy of the toolkit's CCCL.
# Usage: bisect-cccl.sh PRIMCHECK INCLUDE_FOLDER...
set -euo pipefail
# shellcheck source=harness/tests/scripted/bisect-common.sh
source "$(dirname "$0")/bisect-common.sh"

for headers in "$2/cccl" "${@:2}"; do
    [[ ! -d $headers/thrust ]] || break
done
git init --quiet
cp -rL "$headers"/{cub,cuda,nv,thrust} .
commit 'Start'
sed -i 's/(items, map_last)/(items, map_last - 1)/' thrust/system/cuda/detail/gather.h
commit 'Plant a fault'
commit 'Go on'

git bisect start HEAD HEAD~2 >/dev/null
expect_exit 0 git bisect run "$ci/bisect-step" --primcheck "$primcheck" --backend sim \
    --subject thrust/gather --case gather:n=300
expect_printed 'Responsible: the headers'
expect_printed "$(git rev-parse ':/Plant a fault') is the first bad commit"
