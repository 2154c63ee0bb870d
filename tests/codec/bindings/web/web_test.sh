#!/usr/bin/env bash
# Usage: web_test.sh build|NAME_test BUILD_FOLDER
# `build` compiles the package and its tests, which the others need. Each exits with 77, a skip, if it lacks something.
set -euo pipefail
POSEPRESS_BUILD=$(realpath "$2")
export POSEPRESS_BUILD
cd "$(dirname "${BASH_SOURCE[0]}")/../../../.."

# skip KIND WHAT
skip() {
    echo "SKIP   : the web player's $name, since there is no $2."
    [[ ${POSEPRESS_PROVIDED:-} != *$1* ]] || exit 1
    exit 77
}

name=$1
for tool in node npm clang++ wasm-ld; do
    command -v $tool >/dev/null || skip tools $tool
done
[ -d node_modules ] || skip tools "node_modules, which ./run test installs"
case $name in
build) exec npm run --silent build ;;
corpus_test) [ -n "${POSEPRESS_CORPUS:-}" ] || skip corpus POSEPRESS_CORPUS ;;
drawing_test | example_test | package_test) command -v chromium >/dev/null || skip tools chromium ;;
esac
exec node --enable-source-maps "tests/codec/bindings/web/dist/$name.js"
