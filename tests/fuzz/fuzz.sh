#!/usr/bin/env bash
# Usage: fuzz.sh pack|bvh|fbx|json|rig|sprite SECONDS [LIBFUZZER_OPTION_OR_SEED_FOLDER...]
# Builds the code that reads such input with clang, libFuzzer, ASan and UBSan, takes the rest from build/, and runs it.
# What it learns stays in build/fuzz/TARGET, and what fails is written beside that.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
target=$1
out=build/fuzz

clips=(tests/fuzz/file_targets.cpp codec/io/{import,text}.cpp codec/io/scene/*.cpp
    codec/clip/{resample,source_player,track_samples}.cpp)
rigs=(codec/io/cutout/{,*/}*.cpp codec/cutout/{,*/}*.cpp)
case $target in
pack)
    sources=(tests/fuzz/pack_target.cpp tests/support/{damaged_packs,pack_checksums,pack_player,c_pack_player}.cpp
        codec/{runtime,bindings/c}/src/*.cpp)
    ;;
bvh) sources=("${clips[@]}" codec/io/bvh/*.cpp) ;;
fbx) sources=("${clips[@]}" codec/io/fbx/*.cpp) ;;
json)
    sources=("${clips[@]}" codec/io/{json_object,settings_format,sources}.cpp codec/io/clips/*.cpp
        codec/io/gltf/{gltf,meshopt}_*.cpp codec/io/database/database_project.cpp
        codec/io/sprites/{atlas_frame,atlas_json,frame_names,sprite_import,sprite_project,tag_json}.cpp
        codec/io/sprites/aseprite/*.cpp "${rigs[@]}")
    ;;
rig) sources=(tests/fuzz/file_targets.cpp "${rigs[@]}" codec/runtime/src/cutout_*.cpp) ;;
sprite)
    sources=(tests/fuzz/file_targets.cpp codec/io/sprites/{atlas_frame,image_file,ktx2,sparrow_xml}.cpp
        codec/io/sprites/animated/*.cpp codec/sprites/{blend,image,texture/texture}.cpp)
    ;;
*) echo "There is no fuzzer for '$target'." >&2 && exit 2 ;;
esac

qt=/usr/include/$(g++ -print-multiarch)/qt6
sanitizers=(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
compile=(ccache clang++ -std=c++20 -O1 -gline-tables-only -fPIC -w -DNDEBUG -I. -Icodec/runtime/include
    -Icodec/bindings/c/include -isystem /usr/include/eigen3 -isystem "$qt" -isystem "$qt/QtCore" -isystem "$qt/QtGui")
mkdir -p "$out/$target" "$out/objects"
objects=()
for source in "${sources[@]}"; do
    objects+=("$out/objects/${source//\//-}.o")
    "${compile[@]}" "${sanitizers[@]}" -fsanitize=fuzzer-no-link -DPOSEPRESS_FUZZ_COMPANIONS='"tests/fuzz/companions"' \
        -c "$source" -o "${objects[-1]}"
done
"${compile[@]}" -DPOSEPRESS_FUZZ_TARGET="$target" -c tests/fuzz/fuzzer_main.cpp -o "$out/objects/$target.o"
clang++ "${sanitizers[@]}" -fsanitize=fuzzer "${objects[@]}" "$out/objects/$target.o" -o "$out/fuzz-$target" \
    -Wl,--allow-multiple-definition -Wl,--start-group build/codec/*/lib*.a -Wl,--end-group \
    -ldraco -lmeshoptimizer -ltinygltf -lpugixml -lstb -lwebpdemux -lQt6Gui -lQt6Core -lz -lxxhash -lastcenc -lzstd

if [ "$target" = pack ]; then
    find tests/codec/{runtime,bindings} -name '*.ppk' -exec cp {} "$out/pack" \;
fi
mkdir -p "tests/fuzz/inputs/$target"
exec "$out/fuzz-$target" -max_total_time="$2" -timeout=20 -rss_limit_mb=2048 -artifact_prefix="$out/$target-" \
    "$out/$target" "tests/fuzz/inputs/$target" "${@:3}"
