#!/usr/bin/env bash
# Makes the Debian packages, unpacks them far from the build, and uses them as a studio would.
# Usage: install_test.sh SOURCE_FOLDER BUILD_FOLDER
set -euo pipefail
source_dir=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$work"

cpack --config "$2/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb --field packages/posepress_*.deb Depends | grep 'libassimp.*libqt63drender6' >/dev/null
[ -z "$(dpkg-deb --field packages/libposepress-dev_*.deb Depends)" ]
for package in packages/*.deb; do
    dpkg-deb --extract "$package" root
done
prefix=$work/root/usr
posepress=$prefix/bin/posepress
samples=$prefix/share/posepress/samples
desktop-file-validate "$prefix/share/applications/posepress-studio.desktop"
[ -s "$prefix/share/icons/hicolor/scalable/apps/posepress.svg" ]
XDG_DATA_DIRS=$prefix/share update-mime-database "$prefix/share/mime"
grep -F 'application/x-posepress-settings:*.posepress.json' "$prefix/share/mime/globs2" >/dev/null

echo "The programs"
sed -n '/<?xml/,/<\/COLLADA>/{s/.*<?xml/<?xml/;s/)";$//;p}' "$source_dir/tests/codec/io/arm_collada.h" >arm.dae
"$posepress" compress arm.dae -o arm.ppk >/dev/null
[ -x "$prefix/libexec/posepress/posepress-assimp" ]
"$prefix/bin/posepress-studio" "$samples/mannequin.glb" --screenshot studio.png
[ -s studio.png ]
for part in README.md docs; do
    diff -r "$source_dir/$part" "$prefix/share/posepress/manual/$part"
done

cp -r "$source_dir/tests/install/game" game
art="$work/game/my art"
mkdir -p "$art/captures/day 1"
cp "$samples"/* "$art"
cp "$samples/mannequin.glb" "$art/captures/day 1"
"$posepress" compress "$art/mannequin.glb" -o scratch.ppk --save-settings "$art/hero.json" >/dev/null
"$posepress" database "$art/captures" -o scratch.ppk --save-settings "$art/moves.json" >/dev/null
"$posepress" sprites "$art/knight.json" -o scratch --method grid --save-settings "$art/sprites.json" >/dev/null
"$posepress" compress "$art/windup_ske.json" -o scratch.ppk --save-settings "$art/windup.json" >/dev/null

build_game() {
    cmake -S game -B "$1" -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON --no-warn-unused-cli "${@:2}" >/dev/null
    cmake --build "$1" >"$1.log" || { cat "$1.log" && false; }
    "$1/game" "$1"/packs/{hero,moves,knight/sprites,windup}.ppk >"$1.txt"
    grep -x '3 clips.3 motions.300 sprite frames.[1-9] rig animations.' -z "$1.txt" >/dev/null
    ldd "$1/game" | { ! grep -i qt; }
}
echo "A game with find_package and g++"
build_game found -DCMAKE_CXX_COMPILER=g++ -DCMAKE_PREFIX_PATH="$prefix"
echo "A game with FetchContent and clang"
build_game fetched -DCMAKE_CXX_COMPILER=clang++ -DPOSEPRESS_SOURCE="$source_dir" -DPOSEPRESS_PROGRAM="$posepress"
diff -r found/packs fetched/packs

echo "Only the packs whose sources change are built again"
rebuilt() {
    cmake --build found | sed -n 's/.*Building pack packs.//p' | sort | xargs
}
[ "$(rebuilt)" = "" ]
touch "$art/mannequin.glb" "$art/knight.png"
[ "$(rebuilt)" = "hero.ppk knight/sprites.ppk" ]
touch "$art/windup_tex.json"
cp "$samples/mannequin.glb" "$art/captures/day 1/more.glb"
[ "$(rebuilt)" = "moves.ppk windup.ppk" ]
[ "$(found/game found/packs/moves.ppk)" = "6 motions" ]
[ "$(rebuilt)" = "" ]
