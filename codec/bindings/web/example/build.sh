#!/usr/bin/env bash
# Usage: build.sh BUILD_FOLDER OUTPUT_FOLDER
# Builds the example page, with packs of the samples. Build the package first.
set -euo pipefail
posepress=$(realpath "$1/bin/posepress")
samples=$(realpath "$1/share/posepress/samples")
output=$(realpath --canonicalize-missing "$2")
cd "$(dirname "${BASH_SOURCE[0]}")"
npx --no -- vite build "$PWD" --base ./ --target es2022 --outDir "$output" --emptyOutDir --logLevel error

mkdir "$output/samples"
cd "$output/samples"
cp "$samples"/{mannequin.glb,tentacle.glb,windup_tex.png} .
{
    "$posepress" compress mannequin.glb -o mannequin.ppk --root-motion Walk=Hips:z --foot-events Walk
    "$posepress" compress tentacle.glb -o tentacle.ppk
    "$posepress" compress "$samples/windup_ske.json" -o windup.ppk
    "$posepress" sprites "$samples/knight.json" -o knight
} >/dev/null
