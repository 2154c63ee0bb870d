#include "codec/io/cutout/cutout_project.h"

#include "codec/io/export_target.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

void keepAnimations(const std::vector<std::string>& wanted, std::vector<cutout::Animation>& animations) {
    std::vector<std::string> names;
    names.reserve(animations.size());
    for (const cutout::Animation& animation : animations)
        names.push_back(inQuotes(animation.name));
    for (const std::string& name : wanted)
        if (std::ranges::count(animations, name, &cutout::Animation::name) == 0)
            throw Error("there is no animation " + inQuotes(name) + "; it has " +
                        (names.empty() ? "none" : listed(names)));
    std::erase_if(animations, [&](const cutout::Animation& animation) {
        return !wanted.empty() && std::ranges::count(wanted, animation.name) == 0;
    });
}

} // namespace

std::vector<cutout::Marker> markersOf(const CutoutProject& project, const cutout::Armature& armature) {
    std::vector<cutout::Marker> markers = armature.markers;
    for (const cutout::Marker& own : project.markers) {
        if (const auto same = std::ranges::find(markers, own.name, &cutout::Marker::name); same != markers.end())
            *same = own;
        else
            markers.push_back(own);
    }
    return markers;
}

cutout::CompressedCutout compressCutout(const CutoutProject& project, const DragonBonesFile& source, const Work& work) {
    cutout::Armature armature = source.choose(project.armature).armature;
    return namingFile(source.file.string() + ": armature " + inQuotes(armature.name), [&] {
        keepAnimations(project.animations, armature.animations);
        armature.markers = markersOf(project, armature);
        return compressArmature(std::move(armature), project.settings, work);
    });
}

void checkCutoutExportPaths(const CutoutProject& project, const std::filesystem::path& packFile,
                            const std::optional<std::filesystem::path>& settingsFile) {
    ExportTarget{packFile, settingsFile}.check([&] { return dragonBonesFiles(project.skeletonFile); });
}

void exportCutout(const CutoutProject& project, std::span<const std::uint8_t> packBytes,
                  const std::filesystem::path& packFile, const std::optional<std::filesystem::path>& settingsFile) {
    checkCutoutExportPaths(project, packFile, settingsFile);
    ExportTarget{packFile, settingsFile}.write(packBytes,
                                               [&](const auto& file) { return cutoutSettingsText(project, file); });
}

} // namespace posepress
