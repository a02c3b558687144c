# shellcheck shell=sh
# What the scripts share: packages and build folders. They source it from the project's root.

jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

fail() {
    printf '%s: %s\n' "$0" "$*" >&2
    exit 1
}

has_command() {
    command -v "$1" >/dev/null 2>&1
}

is_debian() {
    [ -f /etc/debian_version ] && has_command apt-get
}

has_package() {
    case $2 in
    command:*) has_command "${2#*:}" ;;
    module:*) pkg-config --exists "${2#*:}" 2>/dev/null ;;
    *) ! is_debian || [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ] ;;
    esac
}

missing_packages() {
    while read -r purpose package sign; do
        case " $* " in
        *" $purpose "*) has_package "$package" "$sign" || printf '%s ' "$package" ;;
        esac
    done <tools/packages.txt
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

# need_packages PURPOSE...: installs what tools/packages.txt lists for them, or says what is missing.
need_packages() {
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    is_debian || fail "install your system's equivalents of these Debian packages, and run this again: $missing"
    as_root true || fail "some packages are missing. As root, run: apt-get install $missing"
    echo "Installing $missing"
    # One unreachable source fails the update, and need not stop the install.
    as_root apt-get -qq update </dev/null || true
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends $missing </dev/null ||
        fail "could not install: $missing"
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    output=$("$@" 2>&1) || {
        printf '%s\n' "$output" >&2
        return 1
    }
}

# configure FOLDER [OPTION...]: a folder that is already configured keeps its other options.
configure() {
    if [ ! -f "$1/build.ninja" ]; then
        quietly meson setup "$@"
    elif [ $# -gt 1 ]; then
        quietly meson setup --reconfigure "$@"
    fi
}

# build FOLDER [TARGET...]: shows progress only on a terminal.
build() {
    if [ -t 1 ]; then
        ninja -k 0 -j "$jobs" -C "$@"
    else
        quietly ninja -k 0 -j "$jobs" -C "$@"
    fi
}
