#!/usr/bin/env bash
# Compiles the C++ of each page of the runtime's manual, as a game would. Usage: manual_examples_test.sh COMPILER ROOT
set -euo pipefail
for page in "$2"/docs/runtime/*.md; do
    grep -q '^```cpp$' "$page" || continue
    echo "${page##*/}"
    awk '/^```/ { inside = $0 == "```cpp"; if (inside) printf "#line %d \"%s\"\n", NR + 1, FILENAME; next } inside' "$page" |
        "$1" -std=c++17 -fsyntax-only -fno-exceptions -fno-rtti -Wall -Wextra -Wconversion -Werror \
            -I"$2/codec/runtime/include" -x c++ -
done
