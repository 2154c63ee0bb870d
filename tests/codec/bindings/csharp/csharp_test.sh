#!/usr/bin/env bash
# Compiles the C# binding, its tests and its page with warnings as errors, and runs them under Mono.
# Usage: csharp_test.sh SOURCE_FOLDER SHARED_LIBRARY [TEST_CLASS...]
set -euo pipefail
if ! command -v mcs >/dev/null || ! command -v mono >/dev/null; then
    echo "Skipped: there is no Mono."
    [[ ${POSEPRESS_PROVIDED:-} != *tools* ]] || exit 1
    exit 77
fi
source_dir=$(realpath "$1")
library=$(realpath "$2")
here=$source_dir/tests/codec/bindings/csharp
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"

compile() { mcs -unsafe -langversion:7.2 -warn:4 -warnaserror -optimize -debug "$@"; }
binding=("$source_dir"/codec/bindings/csharp/src/{,Interop/}*.cs)
hero=$source_dir/tests/codec/bindings/c/fixtures/hero.ppk
# glibc then overwrites all that is freed, and Mono the place that an array has moved from.
export MONO_GC_DEBUG=clear-at-gc
export GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0
export LC_ALL=C.UTF-8

echo "The page's code, in a game that has the library linked in"
awk '/^```/ { inside = $0 == "```csharp"; next } inside' "$source_dir/docs/runtime/csharp.md" >page.cs
compile -define:POSEPRESS_LINKED_IN -out:game.exe page.cs "$here/example/Game.cs" "${binding[@]}"
LD_PRELOAD=$library mono game.exe "$hero" | diff - <(printf '%s\n' left right left 'moved 4.00 m')

compile -target:library -out:Posepress.dll "${binding[@]}"
echo "A library of another major version is refused"
compile -reference:Posepress.dll -out:game.exe page.cs "$here/example/Game.cs"
echo 'unsigned ppk_abi_version(void) { return 0x20003; }' | "${CC:-cc}" -shared -x c - -o libposepress_c.so
if mono game.exe "$hero" 2>refusal.txt; then false; fi
grep -q 'has ABI 2.3, but this binding needs 1' refusal.txt

cp "$library" libposepress_c.so
compile -reference:Posepress.dll,System.Numerics -out:tests.exe "$here"/*.cs
mono --debug tests.exe "$source_dir" "${@:3}"
