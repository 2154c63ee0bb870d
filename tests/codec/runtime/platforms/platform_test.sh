#!/usr/bin/env bash
# Usage: platform_test.sh native|old_x86|aarch64|wasm|windows BUILD_FOLDER
# `native` records what play_packs gives on this machine. The others must give the same, or exit with 77, a skip, if
# their tools are missing. The Windows build only runs if POSEPRESS_WINE is set.
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../../..")
here=$root/tests/codec/runtime/platforms
platform=$1
native=$2/tests/bin/play_packs
mkdir -p "$2/tests/platforms/$platform"
cd "$2/tests/platforms"

need() {
    command -v "$@" >/dev/null && return
    echo "Skipped: there is no $*."
    [[ ${POSEPRESS_PROVIDED:-} != *tools* ]] || exit 1
    exit 77
}

# build PROGRAM COMPILER [FLAG...], from the runtime's folder alone.
build() {
    need "$2"
    local source objects=()
    for source in "$root"/codec/runtime/src/*.cpp "$here/play_packs.cpp" "$root/tests/support/pack_checksums.cpp"; do
        local standard=(-std=c++17)
        [[ $source != "$root"/tests/* ]] || standard=(-std=c++20 -I"$root")
        objects+=("$platform/${source##*/}.o")
        ccache "${@:2}" "${standard[@]}" -O2 -ffp-contract=off -fno-exceptions -fno-rtti -Wall -Wextra -Werror \
            -I"$root/codec/runtime/include" -c "$source" -o "${objects[-1]}"
    done
    "${@:2}" -static "${objects[@]}" -o "$platform/$1"
}

# check INSTRUCTION_SETS COMMAND...
check() {
    "${@:2}" expect native/values native/*.ppk | tr -d '\r' | tee "$platform/report"
    grep -qx "$1" "$platform/report"
}

case $platform in
native)
    rm -f native/*
    find "$here/.." -name '*.ppk' -exec cp {} native \;
    # These bring in the widest fields and the narrowest.
    for tolerance in 0.002 20; do
        "$2/bin/posepress" compress "$2/share/posepress/samples/mannequin.glb" --measure shell \
            --tolerance-mm $tolerance -o "native/mannequin-$tolerance.ppk" >/dev/null
    done
    "$native" record native/values native/*.ppk
    { printf 1234 && tail -c +5 native/values; } >native/spoilt
    if "$native" expect native/spoilt native/*.ppk >/dev/null; then
        echo "A wrong number went unnoticed, so a pass would prove nothing." && exit 1
    fi
    ;;
old_x86)
    [ "$(uname -m)" = x86_64 ] || exit 77
    need qemu-x86_64
    check "SSE4.1, SSE4.1, scalar" qemu-x86_64 -cpu Nehalem "$native"
    check "scalar, scalar, scalar" qemu-x86_64 -cpu qemu64 "$native"
    ;;
aarch64)
    need qemu-aarch64
    build play_packs aarch64-linux-gnu-g++
    check "NEON, NEON, scalar" qemu-aarch64 aarch64/play_packs
    ;;
wasm)
    need node
    need wasm-ld
    build play_packs.wasm clang++ --target=wasm32-wasi --sysroot=/usr -msimd128
    check "WebAssembly SIMD, WebAssembly SIMD, scalar" \
        node --no-warnings --experimental-wasi-unstable-preview1 "$here/run_wasi.mjs" wasm/play_packs.wasm
    ;;
windows)
    build play_packs.exe x86_64-w64-mingw32-g++-posix
    if [ -n "${POSEPRESS_WINE:-}" ]; then
        export WINEPREFIX=$PWD/windows/wine WINEDEBUG=-all
        check "\(AVX2\|SSE4.1\), SSE4.1, scalar" wine windows/play_packs.exe
    else
        echo "Built. ./run wine also runs it."
    fi
    ;;
esac
