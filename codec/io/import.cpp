#include "codec/io/import.h"

#include "codec/clip/units.h"
#include "codec/core/error.h"
#include "codec/io/bvh/space_guess.h"
#include "codec/io/file_stamps.h"
#include "codec/io/files.h"
#include "codec/io/scene/readers.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

struct Format {
    std::string_view extension;
    Scene (*read)(const SourceFile&);
};

constexpr std::array formats{Format{".glb", readGltf},  Format{".gltf", readGltf}, Format{".vrm", readGltf},
                             Format{".vrma", readGltf}, Format{".fbx", readFbx},   Format{".dae", readCollada},
                             Format{".bvh", readBvh}};

const Format* findFormat(const std::filesystem::path& file) {
    const auto format = std::ranges::find(formats, lowerCaseExtension(file), &Format::extension);
    return format == formats.end() ? nullptr : &*format;
}

Scene readScene(const std::filesystem::path& file, InputLog* log, Detail detail) {
    if (log)
        log->note(file);
    const Format* format = findFormat(file);
    if (!format) {
        // What is missing, or is a folder, gets that as its cause.
        if (!isFile(file))
            std::ignore = readFile(file);
        const std::vector<std::string> known(importExtensions().begin(), importExtensions().end());
        throw Error("not a kind of file that can be imported; those end in " + listed(known, "or"));
    }
    const Bytes bytes = readFile(file);
    refuseLfsPointer(asText(bytes));
    return format->read({file, bytes, log, detail});
}

UpAxis upAxisOf(const Axes& axes) {
    return std::abs(axes.up.x) > 0.5F ? UpAxis::X : std::abs(axes.up.z) > 0.5F ? UpAxis::Z : UpAxis::Y;
}

/// A file that states this axis already keeps its front.
void turnUp(Scene& scene, UpAxis up) {
    if ((up == UpAxis::Z ? scene.axes.up.z : scene.axes.up.y) < 0.5F)
        scene.axes = up == UpAxis::Z ? Axes{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}} : Axes{};
}

} // namespace

std::span<const std::string_view> importExtensions() {
    static constexpr auto extensions = [] {
        std::array<std::string_view, formats.size()> all;
        std::ranges::transform(formats, all.begin(), &Format::extension);
        return all;
    }();
    return extensions;
}

bool isGltfFile(const std::filesystem::path& file) {
    const Format* format = findFormat(file);
    return format != nullptr && format->read == readGltf;
}

Scene importScene(const std::filesystem::path& file, double metresPerUnit, std::optional<UpAxis> up, InputLog* log) {
    Scene scene = readScene(file, log, Detail::Looks);
    scene.metresPerUnit = metresPerUnit;
    if (up)
        turnUp(scene, *up);
    return scene;
}

Asset importAsset(const std::filesystem::path& file, std::optional<double> metresPerUnit, InputLog* log,
                  std::optional<UpAxis> up) {
    const std::string prefix = file.string() + ": ";
    try {
        Scene scene = readScene(file, log, Detail::Rig);
        const UnitOrigin upOrigin = up ? UnitOrigin::Given : scene.unitOrigin;
        SpaceClues clues;
        if (scene.unitOrigin == UnitOrigin::Guessed) {
            clues = findSpaceClues(scene);
            scene.metresPerUnit = guessUnit(clues.sizeUnits);
            up = up.value_or(guessUpAxis(clues.signsOfZUp));
        }
        if (up)
            turnUp(scene, *up);
        if (metresPerUnit) {
            scene.metresPerUnit = *metresPerUnit;
            scene.unitOrigin = UnitOrigin::Given;
        }
        if (!isValidUnit(scene.metresPerUnit))
            throw Error("a unit of " + shortNumber(scene.metresPerUnit) + " m is out of range");

        const UpAxis upInFile = upAxisOf(scene.axes);
        Asset asset = toAsset(std::move(scene), file.stem().string());
        asset.up = upInFile;
        asset.upOrigin = upOrigin;
        asset.clues = clues;
        asset.file = asset.mesh.file = file.string();
        for (std::string& warning : asset.warnings)
            warning.insert(0, prefix);
        return asset;
    } catch (const NothingRigged& error) {
        throw NothingRigged(prefix + error.what());
    } catch (const Error& error) {
        throw Error(prefix + error.what());
    } catch (const std::bad_alloc&) {
        throw Error(prefix + "there is not enough memory to read it");
    }
}

} // namespace posepress
