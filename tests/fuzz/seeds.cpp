#include "tests/fuzz/seeds.h"

#include "codec/cutout/compress.h"
#include "codec/database/encode.h"
#include "codec/io/fbx/fbx_record.h"
#include "codec/io/files.h"
#include "codec/io/sprites/ktx2.h"
#include "codec/sprites/compress.h"
#include "tests/codec/cutout/generated_armatures.h"
#include "tests/codec/cutout/generated_meshes.h"
#include "tests/codec/database/walks.h"
#include "tests/codec/io/cutout/dbbin_file.h"
#include "tests/codec/io/fbx_file.h"
#include "tests/codec/sprites/generated_sprites.h"
#include "tests/support/animated_images.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/prepared_clips.h"

#include <QByteArray>

namespace posepress::fuzz {
namespace {

using namespace testing;

/// A chain with each kind of key on a joint of its own.
std::string everyKindOfKey() {
    FbxFile file;
    int joint = 0;
    for (const FbxFile::KeyKind kind :
         {FbxFile::Constant, FbxFile::Linear, FbxFile::UserTangents, FbxFile::WeightedTangents, FbxFile::Automatic,
          FbxFile::TensionContinuityBias}) {
        joint = file.addJoint("j" + std::to_string(kind), joint,
                              fbxProperty("PreRotation", "10,0,0") + fbxProperty("RotationPivot", "0,1,0"));
        for (const char* property : {"Lcl Rotation", "Lcl Translation", "Lcl Scaling"})
            file.animate(joint, property, "X", {{0, 1, kind, 1, 2, 3000}, {3, 2, kind}, {6, 1, kind}});
    }
    return file.text(0, 6);
}

template <typename Number>
std::string bytesOf(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// Appends the record as FBX 7.4 stores it.
void appendBinary(const FbxRecord& record, std::string& file) {
    const std::size_t start = file.size();
    const bool hasArray = !record.array.empty();
    file += bytesOf(0U) + bytesOf(static_cast<std::uint32_t>(record.values.size() + hasArray)) + bytesOf(0U) +
            static_cast<char>(record.name.size());
    file += record.name;
    for (const FbxRecord::Value& value : record.values) {
        if (const auto* whole = std::get_if<std::int64_t>(&value))
            file += 'L' + bytesOf(*whole);
        else if (const auto* real = std::get_if<double>(&value))
            file += 'D' + bytesOf(*real);
        else
            file += 'S' + bytesOf(static_cast<std::uint32_t>(std::get<std::string>(value).size())) +
                    std::get<std::string>(value);
    }
    if (hasArray) {
        const std::string_view numbers(reinterpret_cast<const char*>(record.array.data()),
                                       std::span(record.array).size_bytes());
        // Qt puts the size in front of zlib's bytes.
        const std::string packed = qCompress(QByteArray(numbers.data(), std::ssize(numbers))).mid(4).toStdString();
        file += 'd' + bytesOf(static_cast<std::uint32_t>(record.array.size())) + bytesOf(1U) +
                bytesOf(static_cast<std::uint32_t>(packed.size())) + packed;
    }
    for (const FbxRecord& child : record.children)
        appendBinary(child, file);
    file.replace(start, 4, bytesOf(static_cast<std::uint32_t>(file.size())));
}

std::string everyKindOfCel() {
    const sprites::Image row = rowOfPixels({0xFF0000FF, 0x80FF8040, 0, 0x10203040});
    AsepriteFile file({4, 2}, 32, 3);
    file.palette({1, 2}).tileset({2, 1}, row).layer("a", {}).layer("group", {1, 1}).layer("map", {1, 2, 1, 12});
    file.tag("run", 0, 1, 2, 3).slice({{0, 1}}).cel({}, row).tileRow({2}, {1, 0xE0000000});
    return file.frame(20).linkedCel({0, 1, 99, 1}, 0).bytes();
}

} // namespace

std::map<std::string, std::string> generatedSeeds() {
    std::map<std::string, std::string> seeds;
    const Library library({everyKindOfTrack(20)});
    for (const CodecInfo& info : codecs())
        seeds["pack/" + std::string(info.name)] =
            asText(compressAfresh({&library, {0}, settingsFor(info.codec)}).bytes);
    seeds["pack/extras"] = asText(packWithExtras());
    seeds["pack/database"] =
        asText(database::compressDatabase(database::MotionSource(Library(walkers(1, 60))), {}).loaded.pack().bytes());
    seeds["pack/sprites"] = asText(sprites::compress(shuffledParts(1, 3), {}).atlas.pack.bytes());
    seeds["pack/cutout"] = asText(cutout::compressArmature(randomRig(1, 4), {}).bytes);
    seeds["pack/baked"] =
        asText(cutout::compressArmature(randomMeshRig(1, 4), {cutout::Precision::Tolerance, 9}).bytes);
    seeds["rig/dbbin"] = dragonBonesTwins().binary;

    const sprites::Image row = rowOfPixels({0xFF0000FF, 0x80FF8040});
    seeds["sprite/aseprite"] = everyKindOfCel();
    seeds["sprite/apng"] = apngOf(std::array{ApngPart{row}, ApngPart{row, 0, 20, 2, 1}});
    seeds["sprite/webp"] = webpOf(std::array{row, row});
    const std::vector<Bytes> levels{Bytes(64, 7), Bytes(16, 9)};
    seeds["sprite/ktx2-blocks"] = asText(
        sprites::encodeKtx2({{8, 8}, {sprites::TextureFormat::Astc, {4, 4}, 1}, levels}, sprites::Alpha::Straight));
    seeds["sprite/ktx2-zstd"] = asText(sprites::encodeKtx2(
        {{4, 4}, {sprites::TextureFormat::Rgba, {4, 4}, 1, true}, levels}, sprites::Alpha::Straight));

    const std::string& text = seeds["fbx/text"] = everyKindOfKey();
    std::string& binary = seeds["fbx/binary"] = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytesOf(7400);
    for (const FbxTree tree = parseTextFbx(text); const FbxRecord& record : tree.root.children)
        appendBinary(record, binary);
    binary.append(13, '\0');
    return seeds;
}

} // namespace posepress::fuzz
