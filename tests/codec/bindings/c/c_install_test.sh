#!/usr/bin/env bash
# Installs the libraries, moves them, and uses them from C in each way that the docs give.
# Usage: c_install_test.sh SOURCE_FOLDER BUILD_FOLDER
set -euo pipefail
source_dir=$1
here=$source_dir/tests/codec/bindings/c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"

cmake --install "$2" --component runtime --prefix "$work/first" >/dev/null
prefix=$work/moved
mv first "$prefix"
library=$prefix/lib/libposepress_c.so
strict=(-std=c99 -pedantic -Wall -Wextra -Werror)
fixtures=$source_dir/tests/codec/runtime
packs=("$here/fixtures/hero.ppk" "$fixtures"/{database,sprites,cutout}/fixtures/v1-*.ppk)

# run PROGRAM HOW_OFTEN_IT_NEEDS_THE_SHARED_LIBRARY
run() {
    LD_LIBRARY_PATH=$prefix/lib "$1" "${packs[@]}" | diff "$here/example/output.txt" -
    [ "$(readelf --dynamic "$1" | grep -c 'NEEDED.*\[libposepress_c\.so\.1\]')" = "$2" ]
}

echo "With find_package"
cmake -S "$here/example" -B found -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS="${strict[*]}" >/dev/null
cmake --build found >found.log || { cat found.log && false; }
run found/example 1
run found/example_static 0

echo "With pkg-config"
build() {
    local flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs "${@:3}")"
    cc "${strict[@]}" "$2" "$here/example/example.c" "${flags[@]}" -o "$1"
}
build shared -O2 posepress-c
run ./shared 1
build archives -O0 posepress-c-static
run ./archives 0
build whole -static --static posepress-c
run ./whole 0
if ./whole "$here/example/example.c" - - - 2>refusal.txt; then false; fi
grep -x 'Posepress: the bytes are not a Posepress pack' refusal.txt >/dev/null

echo "Each header stands alone, as C99 and as C++"
for header in "$prefix"/include/posepress-c/*.h; do
    echo "#include <posepress-c/${header##*/}>" >alone.c
    clang "${strict[@]}" -Wstrict-prototypes -I"$prefix/include" -fsyntax-only alone.c
    c++ "${strict[@]:1}" -std=c++11 -I"$prefix/include" -fsyntax-only -x c++ alone.c
done

echo "The library exports what the headers declare, and nothing else"
sed -nE 's/^PPK_API .* (ppk_[a-z0-9_]+)\(.*/\1@@POSEPRESS_C_1/p' "$prefix"/include/posepress-c/*.h | sort >declared.txt
nm --dynamic --defined-only --format=just-symbols "$library" | grep -vx POSEPRESS_C_1 | sort | diff declared.txt -

echo "What was released is still there, and lies as it did"
sed 's/@.*//' declared.txt >abi.txt
{
    echo -e '#include <posepress-c/posepress.h>\n#include <stdio.h>\nint main(void) {'
    sed -nE 's/^\} (ppk_[a-z0-9_]+);/printf("sizeof \1 %zu\\n", sizeof(\1));/p' "$prefix"/include/posepress-c/*.h
    echo '}'
} | cc -I"$prefix/include" -x c - -o sizes
./sizes >>abi.txt
if [ "$(getconf LONG_BIT)" = 64 ]; then
    { grep -vxFf abi.txt "$here/fixtures/abi-1.txt" || true; } | diff /dev/null -
fi

echo "The docs quote the example"
trimmed() { sed 's/^ *//' | tr '\n' '~'; }
example=$(cat "$here"/example/{example.c,CMakeLists.txt} | trimmed)
sed -n '/^```c/,/^```$/p' "$source_dir/docs/runtime/c-api.md" | trimmed | sed -E 's/```[a-z]+~//g; s/```~/\n/g' >quotes.txt
[ -s quotes.txt ]
while IFS= read -r quote; do
    [[ $example == *"$quote"* ]] || { echo "Not in the example: $quote" >&2 && false; }
done <quotes.txt
