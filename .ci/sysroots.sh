# shellcheck shell=sh disable=SC2154 # $work and $jobs come from common.sh
# The dependencies for other platforms, made from Debian's packages in a cache. The host's own packages are not touched.

cache=${SEGUE_PORTS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/segue-ports}
windows_root=$cache/windows
aarch64_root=$cache/aarch64
mingw=x86_64-w64-mingw32

# apt with lists of its own, for arm64 and for source, and with nothing installed.
private_apt() {
    apt-get -qq -o Dir::State="$cache/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$cache/apt" \
        -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o APT::Architecture=arm64 -o APT::Architectures=arm64 "$@"
}

update_private_apt() {
    mkdir -p "$cache/apt/lists/partial" "$cache/apt/archives/partial"
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u |
        awk '{ print "deb", $0; print "deb-src", $0 }' >"$cache/apt/sources.list"
    [ -s "$cache/apt/sources.list" ] || fail "this needs Debian's own archive: run apt-get update on Debian"
    quietly private_apt update
}

make_aarch64_root() {
    packages="libc6-dev check libinih-dev libconfig-dev libsndfile1-dev libmpg123-dev libvorbis-dev libopusfile-dev libflac-dev
        libjansson-dev libebur128-dev libcsv-dev libexpat1-dev libutf8proc-dev libopusenc-dev libb64-dev"
    [ "$(cat "$aarch64_root/packages.txt" 2>/dev/null)" != "$packages" ] || return 0
    echo "Unpacking the dependencies for aarch64"
    update_private_apt
    # shellcheck disable=SC2086
    quietly private_apt install --download-only --no-install-recommends $packages
    for package in "$cache"/apt/archives/*.deb; do
        dpkg-deb -x "$package" "$aarch64_root"
    done
    # An absolute link would lead to the host's files.
    find "$aarch64_root" -type l -lname '/*' | while read -r link; do
        ln -sfn "$aarch64_root$(readlink "$link")" "$link"
    done
    echo "$packages" >"$aarch64_root/packages.txt"
}

# Each of these builds and installs the source in the working directory.
with_cmake() {
    cmake -S . -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
        -DCMAKE_C_COMPILER=$mingw-gcc -DCMAKE_CXX_COMPILER=$mingw-g++ -DCMAKE_RC_COMPILER=$mingw-windres \
        -DCMAKE_FIND_ROOT_PATH="$windows_root" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
        -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY \
        -DCMAKE_INSTALL_PREFIX="$windows_root" -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@" &&
        ninja -j "$jobs" -C _build install
}

with_autotools() {
    { [ -x configure ] || autoreconf -fi; } &&
        ./configure --host=$mingw --prefix="$windows_root" --disable-shared --disable-maintainer-mode \
            --disable-dependency-tracking "$@" &&
        make -j "$jobs" MAKEINFO=true install
}

# write_module MODULE LIBRARIES: for a library whose own build gives pkg-config nothing that works.
write_module() {
    printf 'Name: %s\nDescription: %s\nVersion: 0\nLibs: -L%s/lib %s\n' "$1" "$1" "$windows_root" "$2" \
        >"$windows_root/lib/pkgconfig/$1.pc"
}

# with_one_file MODULE SOURCE HEADER
with_one_file() {
    $mingw-gcc -O1 -c "$2" -o one.o && $mingw-ar rcs "$windows_root/lib/lib$1.a" one.o &&
        cp "$3" "$windows_root/include" && write_module "$1" "-l$1"
}

# for_windows SOURCE_PACKAGE BUILDER [OPTION...]
for_windows() {
    package=$1
    shift
    [ "$(cat "$windows_root/built/$package" 2>/dev/null)" != "$*" ] || return 0
    echo "Building $package for Windows"
    [ -n "${updated:-}" ] || update_private_apt
    updated=yes
    sources=$cache/sources/$package
    rm -rf "$sources"
    mkdir -p "$sources" "$windows_root/built" "$windows_root/include" "$windows_root/lib/pkgconfig"
    (
        export PKG_CONFIG_LIBDIR="$windows_root/lib/pkgconfig" CFLAGS=-O1
        cd "$sources" && quietly private_apt source --only-source "$package" && cd ./*/ && quietly "$@"
    ) || fail "could not build $package"
    rm -rf "$sources"
    echo "$*" >"$windows_root/built/$package"
}

make_windows_root() {
    for_windows check with_cmake -DHAVE_FORK=0 -DHAVE_SUBUNIT=0
    write_module check '-lcheck -pthread'
    for_windows libogg with_cmake -DINSTALL_DOCS=OFF
    for_windows libvorbis with_autotools --disable-oggtest
    for_windows opus with_autotools --disable-doc --disable-extra-programs --disable-stack-protector --disable-hardening
    for_windows opusfile with_autotools --disable-http --disable-examples --disable-doc
    for_windows libopusenc with_autotools --disable-examples --disable-doc
    for_windows flac with_cmake -DBUILD_CXXLIBS=OFF -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DBUILD_DOCS=OFF \
        -DINSTALL_MANPAGES=OFF -DWITH_FORTIFY_SOURCE=OFF -DWITH_STACK_PROTECTOR=OFF -DCMAKE_BUILD_TYPE=MinSizeRel
    for_windows mpg123 with_autotools --disable-components --enable-libmpg123 --with-audio=dummy
    for_windows lame with_autotools --disable-frontend --disable-decoder
    for_windows libsndfile with_cmake -DBUILD_PROGRAMS=OFF -DBUILD_EXAMPLES=OFF -DENABLE_CPACK=OFF \
        -DCMAKE_C_FLAGS='-O1 -DFLAC__NO_DLL'
    for_windows libinih with_one_file inih ini.c ini.h
    for_windows libcsv with_one_file csv libcsv.c csv.h
    for_windows libconfig with_autotools --disable-cxx --disable-examples CPPFLAGS=-DLIBCONFIG_STATIC
    for_windows utf8proc with_cmake
    for_windows jansson with_autotools
    for_windows libb64 with_libb64
    for_windows libebur128 with_cmake
    for_windows expat with_expat -DEXPAT_BUILD_TOOLS=OFF -DEXPAT_BUILD_EXAMPLES=OFF -DEXPAT_BUILD_TESTS=OFF \
        -DEXPAT_BUILD_DOCS=OFF
    for_windows libsdl2 with_cmake -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL_OPENGL=OFF -DSDL_OPENGLES=OFF \
        -DSDL_VULKAN=OFF -DSDL_HIDAPI=OFF
    for_windows libsdl2-mixer with_cmake -DSDL2MIXER_VENDORED=OFF -DSDL2MIXER_SAMPLES=OFF -DSDL2MIXER_MOD=OFF \
        -DSDL2MIXER_MIDI=OFF -DSDL2MIXER_VORBIS=OFF -DSDL2MIXER_FLAC=OFF -DSDL2MIXER_MP3=OFF -DSDL2MIXER_OPUS=OFF
    write_module SDL2_mixer -lSDL2_mixer
}

with_libb64() {
    $mingw-gcc -O1 -Iinclude -c src/cencode.c src/cdecode.c &&
        $mingw-ar rcs "$windows_root/lib/libb64.a" cencode.o cdecode.o && cp -r include/b64 "$windows_root/include"
}

# Debian's patches need XML_DTD to have a value.
with_expat() {
    cd expat && sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat_config.h.cmake && with_cmake "$@"
}
