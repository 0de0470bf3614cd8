#!/usr/bin/env bash
# Runs the commands of docs/tutorial.md, and looks for the output that it shows.
# Usage: tutorial.sh --clone, or tutorial.sh --build BUILD_FOLDER.
#
# With --clone it runs every command, starting from a clone of this checkout's files. That takes minutes, so with
# --build it does NOT run the section "Clone and build", and an existing build folder stands in for its outcome.
set -euo pipefail
# shellcheck source=harness/tests/scripted/package/common.sh
source "$(dirname "$0")/package/common.sh"
checkout=$(readlink -f "$(dirname "$0")/../../..")

skipped_section=none
if [[ $1 == --clone ]]; then
    # The repository has the files as they are now, committed or not.
    export PRIMCHECK_URL=$stage/primcheck.git
    git init --quiet --bare "$PRIMCHECK_URL"
    snapshot=(git --git-dir "$PRIMCHECK_URL" --work-tree "$checkout" -c user.name=test -c user.email=test@localhost)
    "${snapshot[@]}" add --all
    "${snapshot[@]}" commit --quiet --no-gpg-sign --message snapshot
else
    skipped_section="## Clone and build"
    ln -s "$(readlink -f "$2")" "$work/build"
fi
cd "$work"

section=""
block=""
command=""
commands=0
while IFS= read -r -u 3 line; do
    if [[ $line == '```'* ]]; then
        block=${line:3}
    elif [[ -z $block && $line == '## '* ]]; then
        section=$line
    elif [[ $section == "$skipped_section" ]]; then
        continue
    elif [[ $block == text && $line != ... ]]; then
        said "${line#"${line%%[! ]*}"}"
    elif [[ $block == sh && $line == *\\ ]]; then
        command+=${line%\\}
    elif [[ $block == sh ]]; then
        command+=$line
        expected=0
        if [[ $command =~ \#\ exits\ with\ ([0-9]+)$ ]]; then
            expected=${BASH_REMATCH[1]}
        fi
        # The commands run in this shell, so that a `cd` lasts as it does for the reader.
        exits "$expected" eval "$command"
        command=""
        commands=$((commands + 1))
    fi
done 3<"$checkout/docs/tutorial.md"

((commands > 0)) || fail "the tutorial has no commands"
exits 0 cat bad/report.html
said faulty/level-scan-two-levels
