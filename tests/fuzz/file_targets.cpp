#include "codec/clip/resample.h"
#include "codec/clip/submeshes.h"
#include "codec/io/clips/clip_project.h"
#include "codec/io/database/database_project.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/looks/import_looks.h"
#include "codec/io/settings_format.h"
#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/ktx2.h"
#include "codec/io/sprites/sparrow_xml.h"
#include "codec/io/sprites/sprite_import.h"
#include "codec/pipeline/cutout/cutout_pipeline.h"
#include "tests/fuzz/targets.h"

#include <QTemporaryDir>

#include <fstream>
#include <future>

namespace posepress::fuzz {
namespace {

namespace fs = std::filesystem;

/// More would be sound input that is merely slow.
constexpr double mostKeysSampled = 200'000;
constexpr std::chrono::milliseconds longestRigEncoding{500};
constexpr std::int64_t mostPixelsDrawn = 1'000'000;

/// The readers take files. The folder has a small image, atlases and skeletons for the input to refer to.
fs::path written(const char* name, Input bytes) {
    static const QTemporaryDir scratch;
    static const fs::path folder = [] {
        fs::path path = scratch.path().toStdString();
        fs::copy(POSEPRESS_FUZZ_COMPANIONS, path);
        return path;
    }();
    std::ofstream(folder / name, std::ios::binary) << asText(bytes);
    return folder / name;
}

template <typename Use>
void allowingErrors(Use use) {
    try {
        use();
    } catch (const Error&) {
        // A refusal.
    } catch (const Cancelled&) {
        // It was slow, and stopped when told to.
    }
}

void useClips(const char* name, Input bytes) {
    const Asset asset = importAsset(written(name, bytes));
    std::ignore = spareProps(asset.rig, asset.mesh);
    std::ignore = importLooks(asset.mesh);
    for (const SourceClip& clip : asset.clips) {
        if (clip.durationSeconds * clip.fps * static_cast<double>(asset.rig.bones.size() + asset.rig.morphs.size()) <
            mostKeysSampled)
            std::ignore = resample(asset.rig, clip);
    }
}

void useSettings(AssetKind kind, const fs::path& file) {
    switch (kind) {
    case AssetKind::Clips:
        std::ignore = clipSettingsText(readClipSettings(file), file);
        break;
    case AssetKind::Sprites:
        std::ignore = sprites::spriteSettingsText(sprites::readSpriteSettings(file), file);
        break;
    case AssetKind::MotionDatabase:
        std::ignore = databaseSettingsText(readDatabaseSettings(file), file);
        break;
    case AssetKind::Cutout:
        std::ignore = cutoutSettingsText(readCutoutSettings(file), file);
        break;
    }
}

void useRig(const fs::path& skeletonFile) {
    CutoutProject project{skeletonFile};
    project.settings.precision = cutout::Precision::Exact;
    ResultCache cache;
    const RigFile source = readRigFile(skeletonFile);
    std::atomic<bool> isCancelled = false;
    std::future<void> encoding = std::async(std::launch::async, [&] {
        std::ignore = CutoutPipeline::encode(project, source, {cache, {}, {1, &isCancelled}});
    });
    isCancelled = encoding.wait_for(longestRigEncoding) == std::future_status::timeout;
    encoding.get();
}

void useJson(Input bytes) {
    const Json document = readJsonFile(written("input.json", bytes), RepeatedKeys::KeptInMembers);
    if (const std::optional<AssetKind> kind = settingsKindOf(document))
        useSettings(*kind, written("input.json", bytes));
    else if (document.contains("armature"))
        useRig(written("own_ske.json", bytes));
    else if (document.contains("SubTexture"))
        useRig(written("other_tex.json", bytes).replace_filename("other_ske.json"));
    else if (document.contains("asset"))
        useClips("input.gltf", bytes);
    else
        std::ignore = sprites::importSprites({{{written("input.json", bytes)}}}, {1});
}

} // namespace

void bvh(Input bytes) {
    allowingErrors([&] { useClips("input.bvh", bytes); });
}

void fbx(Input bytes) {
    allowingErrors([&] { useClips("input.fbx", bytes); });
}

void json(Input bytes) {
    allowingErrors([&] { useJson(bytes); });
}

void rig(Input bytes) {
    allowingErrors([&] {
        if (asText(bytes).starts_with("DBDT"))
            useRig(written("own_ske.dbbin", bytes));
        else if (asText(bytes).starts_with('{'))
            useRig(written("own.json", bytes));
        else
            useRig(written("other.atlas", bytes).replace_extension(".json"));
    });
}

void sprite(Input bytes) {
    allowingErrors([&] {
        if (asText(bytes).starts_with('<')) {
            const std::filesystem::path file = written("input.xml", bytes);
            const std::vector<sprites::AtlasFrame> frames = sprites::readSparrowXml(file).pages.at(0).frames;
            if (std::ranges::all_of(frames, [](const auto& frame) { return frame.size.area() < mostPixelsDrawn; }))
                std::ignore = sprites::importSprites({{{file}}}, {1});
        } else if (sprites::isKtx2(bytes)) {
            if (const sprites::Ktx2Page page = sprites::decodeKtx2(bytes); page.size.area() < mostPixelsDrawn)
                std::ignore = page.decodeLevels();
        } else if (const sprites::ImageFile image({bytes.begin(), bytes.end()});
                   image.facts().size.area() * static_cast<std::int64_t>(image.facts().frameCount()) <
                   mostPixelsDrawn) {
            std::ignore = image.decode();
        }
    });
}

} // namespace posepress::fuzz
