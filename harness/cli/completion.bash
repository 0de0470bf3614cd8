# shellcheck shell=bash
# Bash completion for primcheck. Every word comes from the program that is being completed.

# Sets `line` to the words up to the cursor. Bash cuts words at '=' and ':', which cases and devices hold.
_primcheck_split_line() {
    local -r typed=${COMP_LINE:0:COMP_POINT}
    read -ra line <<<"${typed//[\'\"]/}"
    [[ $typed != *[[:space:]] ]] || line+=('')
    line=("${line[@]/#\~\//$HOME/}")
}

# Prints the words with which the program answers an option whose value is none of them.
_primcheck_choices() {
    "${line[0]}" list cases "$1" '?' 2>&1 | sed -n 's/.*The choices are: //p' | tr -s ', ' '\n'
}

# Prints the names that `list` gives, for the backend and the modules that the line has chosen.
_primcheck_list() {
    local -a chosen=()
    local -i i
    for ((i = 2; i < ${#line[@]} - 1; i++)); do
        case ${line[i]} in
        --backend | --modules) chosen+=("${line[i]}" "${line[i + 1]}") ;;
        --backend=* | --modules=*) chosen+=("${line[i]}") ;;
        esac
    done
    "${line[0]}" list "$@" "${chosen[@]}" 2>/dev/null | cut -d ' ' -f 1 | sort -u
}

# _primcheck_values OPTION PLACEHOLDER: prints what may stand for a word of the help, such as DIR.
_primcheck_values() {
    case $1:$2 in
    --backend:* | --op:* | --suite:*) _primcheck_choices "$1" ;;
    --subject:*) if [[ $current == faulty/* ]]; then _primcheck_list subjects --subject 'faulty/*'; else _primcheck_list subjects; fi ;;
    --device:*) _primcheck_list devices ;;
    --case:* | :CASE) _primcheck_choices --op | sed 's/$/:/' ;;
    *:[a-z]*) tr '|' '\n' <<<"$2" ;;
    esac
}

_primcheck() {
    local -a line
    _primcheck_split_line
    local current=${line[-1]} option=${line[-2]} help placeholder='' words='' word
    if [[ $current == --*=* ]]; then
        option=${current%%=*}
        current=${current#*=}
    fi
    if ((${#line[@]} == 2)); then
        words=$("${line[0]}" --help 2>/dev/null | sed -nE 's/^  primcheck ([a-z-]+) .*/\1/p')$'\n--help\n--version'
    else
        help=$("${line[0]}" "${line[1]}" --help 2>/dev/null)
        [[ ! $option =~ ^--[a-z-]+$ ]] || placeholder=$(sed -nE "s/^  $option ([^ ]+) .*/\\1/p" <<<"$help")
        if [[ -n $placeholder ]]; then
            words=$(_primcheck_values "$option" "$placeholder")
        else
            placeholder=$(sed -nE '1s/^primcheck [a-z-]+( \[options\])? ?([^:]*):.*/\2/p' <<<"$help")
            if [[ $current == -* || -z $placeholder ]]; then
                placeholder=''
                words=$(sed -nE 's/^  (--[a-z-]+) .*/\1/p' <<<"$help")$'\n--help'
            else
                words=$(_primcheck_values '' "$placeholder")
            fi
        fi
    fi

    COMPREPLY=()
    while IFS= read -r word; do
        [[ -z $word || $word != "$current"* ]] || COMPREPLY+=("$word")
    done <<<"$words"
    [[ ${COMPREPLY[0]-} != *: ]] || compopt -o nospace 2>/dev/null
    # Bash replaces only what follows the last ':'.
    [[ $current != *:* || $COMP_WORDBREAKS != *:* ]] || COMPREPLY=("${COMPREPLY[@]#"${current%:*}:"}")
    case $placeholder in
    *DIR* | 'OLD NEW') compopt -o dirnames 2>/dev/null ;;
    *FILE* | CMD) compopt -o default 2>/dev/null ;;
    esac
    return 0
}

complete -F _primcheck primcheck
