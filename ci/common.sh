# shellcheck shell=bash
# What the scripts of this folder share. They run from the repository's root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 3

# Debian's names.
harness_packages=(build-essential cmake ninja-build libjansson-dev libyaml-dev librandom123-dev libxxhash-dev)
sim_packages=(libboost-context-dev)
build_packages=("${harness_packages[@]}" "${sim_packages[@]}")
test_packages=(libcriterion-dev librocprim-dev clang-19 ccache git groff-base chromium libxml2-utils libopenmpi-dev openmpi-bin
    python3-jsonschema python3-yaml python3-numpy)
export build_packages test_packages

say() {
    printf '== %s\n' "$*"
}

# Installs those of the named packages that are missing. Without apt-get or root, it says what is needed and goes on,
# since the same things may be there under other names. It fails if apt-get does: a test stage would leave out the tests
# that need those packages, and pass.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "There is no apt-get here. This needs what Debian calls: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Only root can install what is missing: apt-get install ${missing[*]}"
            return
        fi
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || say "The lists of packages could not be updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" || {
        say "These could not be installed: ${missing[*]}"
        return 1
    }
}

# configure FOLDER [CMAKE OPTION]...: a new folder gets Ninja, if the machine has it.
configure() {
    local -a generator=()
    if [[ ! -f $1/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S . -B "$1" "${generator[@]}" "${@:2}"
}

# compile FOLDER [OPTION OF cmake --build]...
compile() {
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "${@:2}"
}

# build FOLDER [CMAKE OPTION]...
build() {
    configure "$@" && compile "$1"
}

# check FOLDER [CTEST OPTION]...
check() {
    local folder=$1
    shift
    ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
}
