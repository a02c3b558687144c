# shellcheck shell=sh disable=SC2154 # $work and $jobs come from common.sh
# Builds .ci/game outside the checkout, in each way that a game can take Segue, and plays the main example with it.

# Archives and wraps take only what is committed, so the working tree is committed to a repository of its own.
snapshot_tree() {
    git init -q "$outside/repository"
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$outside/repository"
    git -C "$outside/repository" add -A
    git -C "$outside/repository" -c user.name=snapshot -c user.email=snapshot@localhost -c commit.gpgsign=false commit -qm Snapshot
}

install_from_archive() {
    configure "$outside/dist" "$outside/repository" -Dtests=disabled
    quietly meson dist -C "$outside/dist" --no-tests --formats gztar
    mkdir "$outside/source"
    tar -xzf "$outside"/dist/meson-dist/segue-*.tar.gz --strip-components=1 -C "$outside/source"
    configure "$outside/build" "$outside/source" -Dtests=disabled -Doptimization=0 -Ddebug=false --prefix "$prefix" --libdir lib
    build "$outside/build"
    quietly meson install -C "$outside/build"
    rm -rf "$outside/build"
    "$prefix/bin/segue" check --strict "$outside/source/configs/stems/game.segue"
    [ -s "$prefix/share/man/man1/segue.1" ] || fail "the man page was not installed"
    [ -s "$prefix/share/bash-completion/completions/segue.bash" ] || fail "the bash completion was not installed"
}

check_exports() {
    for name in segue segue-sdl; do
        header=$prefix/include/$(echo $name | tr - _).h
        expect_public_names "$header" nm --dynamic --defined-only "$prefix/lib/lib$name.so"
        expect_public_names "$header" nm --extern-only --defined-only "$prefix/lib/lib$name.a"
    done
}

play_with() {
    printf '%s: ' "$1"
    SDL_AUDIODRIVER=dummy "$outside/$1/game" "$outside/source/configs/stems/game.segue" meadow
}

game_from_pkg_config() {
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig configure "$outside/pkg-config" "$outside/game"
    build "$outside/pkg-config"
    play_with pkg-config
}

# game_from_cmake NAME [OPTION...]
game_from_cmake() {
    name=$1
    shift
    quietly cmake -S "$outside/game" -B "$outside/$name" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" "$@"
    build "$outside/$name"
    play_with "$name"
}

game_from_wrap() {
    mkdir "$outside/game/subprojects"
    printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n\n[provide]\ndependency_names = segue, segue-sdl\n' \
        "$outside/repository" >"$outside/game/subprojects/segue.wrap"
    configure "$outside/subproject" "$outside/game" --force-fallback-for=segue -Ddefault_library=static -Ddebug=false
    build "$outside/subproject"
    play_with subproject
}

stage_install() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    prefix=$outside/prefix
    cp -R .ci/game "$outside/game"
    snapshot_tree
    install_from_archive
    check_exports
    game_from_pkg_config
    game_from_cmake cmake-shared
    game_from_cmake cmake-static -DSEGUE_STATIC=ON
    game_from_wrap
}
