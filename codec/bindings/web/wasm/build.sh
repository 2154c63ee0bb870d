#!/usr/bin/env bash
# Compiles the runtime and its C API to WebAssembly, and writes it to dist/wasm as a JavaScript module.
# Inside a module it needs no bundler setting and no second download.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

flags=(--target=wasm32-wasi --sysroot=/usr -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -flto)
compile() {
    $(command -v ccache) clang++ "${flags[@]}" -std=c++17 -DNDEBUG -ffp-contract=off -fno-exceptions -fno-rtti \
        -fno-strict-aliasing -I../../runtime/include -I../c/include "${@:2}" -c "$1" -o "$work/${1//[.\/]/_}.o"
}
for source in ../../runtime/src/*.cpp ../c/src/*.cpp wasm/*.cpp; do
    # Only what runs for every bone of every pose is worth more bytes, and what only opens a pack gets fewest.
    case $source in
    */lanes_wasm.cpp | */fixed_tracks.cpp | */keyed_tracks.cpp) compile "$source" -O2 -fno-unroll-loops ;;
    *_open.cpp | */pack*.cpp | */cutout_rig.cpp | */cutout_unpack*.cpp | */cutout_meshes.cpp | */cutout_skins.cpp | \
        */cutout_events.cpp | ../c/*) compile "$source" -Oz ;;
    *) compile "$source" -Os ;;
    esac
done

mapfile -t exports < <(sed -nE 's/^    ([a-z0-9_]+): \(.*/-Wl,--export=\1/p' src/wasm/exports.ts)
# Addresses stay below 2 GiB, where JavaScript sees them as positive. With -O2 in place of --lto-O2, Clang would run any
# wasm-opt that it finds, which refuses SIMD in a stripped module.
clang++ "${flags[@]}" -Wl,--lto-O2 -mexec-model=reactor "$work"/*.o "${exports[@]}" \
    -Wl,--strip-all,--compress-relocations,--stack-first,--max-memory=$((1 << 31)) -o "$work/posepress.wasm"
mkdir -p dist/wasm
# Base 64 of plain WebAssembly would be a third larger after a server's compression.
echo "export default \"$(gzip --best --no-name <"$work/posepress.wasm" | base64 --wrap=0)\";" >dist/wasm/binary.js
