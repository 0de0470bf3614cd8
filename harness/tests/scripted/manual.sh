#!/usr/bin/env bash
# The manual page and the bash completion have all that the program has. Usage: manual.sh PROGRAM PAGE MODULES
set -euo pipefail
declare -r page=$2 modules=$3
PATH=$(dirname "$1"):$PATH
# shellcheck source=harness/cli/completion.bash
source "$(dirname "$0")/../../cli/completion.bash"

fail() {
    echo "FAILED: $*"
    exit 1
}

# Prints, sorted and on one line, what is offered at the end of a command line.
offered() {
    COMP_LINE=$1 COMP_POINT=${#1} COMP_WORDBREAKS=' =:'
    _primcheck || true
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | xargs
}

expect_offered() {
    [[ $(offered "$1") == "$2" ]] || fail "after '$1' it offers '$(offered "$1")', not '$2'"
}

warnings=$(groff -man -ww -z "$page" 2>&1)
[[ -z $warnings ]] || fail "$warnings"
text=$(groff -man -Tascii -P-cbou -rLL=300n "$page" | tr -s ' \n' ' ')
expect_in_page() {
    grep -qiF -- "$1" <<<"$text" || fail "the page lacks '$1'"
}

read -ra commands <<<"$(primcheck --help | awk '/^  primcheck/ { print $2 }' | LC_ALL=C sort | xargs)"
expect_offered 'primcheck ' "--help --version ${commands[*]}"
for command in "${commands[@]}"; do
    help=$(primcheck "$command" --help)
    expect_in_page "$(sed -e '1s/^primcheck //; 1s/: / /; s/$/./' -e '/^\.$/d' <<<"$help" | tr -s ' \n' ' ')"
    options=$(awk '/^  --/ { print $1 } END { print "--help" }' <<<"$help" | LC_ALL=C sort | xargs)
    expect_offered "primcheck $command --" "$options"
done

# A command takes no option that its help leaves out.
all_options=$(for command in "${commands[@]}"; do primcheck "$command" --help; done | awk '/^  --/ { print $1 }' | sort -u)
for command in "${commands[@]}"; do
    for option in $(primcheck "$command" --help | awk '/^  --/ { print $1 }' | sort | comm -13 - <(echo "$all_options")); do
        [[ $(primcheck "$command" "$option" 1 --help 2>&1) == *"unknown option '$option'"* ]] || fail "$command takes $option"
    done
done
[[ $(primcheck run --help) != *--force* && $(primcheck shrink --help) != *sample* ]] || fail "another command's help is shown"

expect_in_page '0 Passed. 1 A subject failed. 2 Bad usage. 3 Broken or incomplete. 77 No device.'
expect_in_page "$(primcheck list ops | tr -s ' \n' ' ')"
expect_in_page "$(primcheck --version)"
grep -rhoE 'getenv\("PRIMCHECK_[A-Z_]+' "$(dirname "$0")"/../../{cli,run} | while IFS='"' read -r _ variable; do
    expect_in_page "$variable"
done

expect_offered 'primcheck bis' bisect
expect_offered 'primcheck run --backend ' 'cuda hip sim'
expect_offered 'primcheck run --backend=s' sim
expect_offered 'primcheck run --suite s' 'smoke standard stress'
expect_offered 'primcheck run --op ' "$(primcheck list ops | cut -d ' ' -f 1 | LC_ALL=C sort | xargs)"
expect_offered 'primcheck run --verify ' 'device host'
expect_offered 'primcheck run --sim-rules ' 'hardware spec'
expect_offered 'primcheck run --strict --fail' --fail-fast
expect_offered 'primcheck run --backend sim --device sim:' '0 1'
expect_offered 'primcheck run --repeat ' ''
expect_offered 'primcheck shrink --case so' 'sort:'
expect_offered 'primcheck dump un' 'unique:'
expect_offered 'primcheck list ' 'cases devices issues ops subjects'
expect_offered 'primcheck golden u' update
expect_offered "primcheck run --backend sim --modules $modules --subject 'right/se" right/select
expect_offered "primcheck run --backend sim --modules=$modules --subject faulty/" faulty/hidden
expect_offered 'primcheck nonsense --s' ''
