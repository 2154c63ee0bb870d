#include "codec/io/cutout/cutout_project.h"

#include "codec/io/export_target.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

void keepAnimations(const std::vector<std::string>& wanted, std::vector<keyposes::Animation>& animations) {
    std::vector<std::string> names;
    names.reserve(animations.size());
    for (const keyposes::Animation& animation : animations)
        names.push_back(inQuotes(animation.name));
    for (const std::string& name : wanted)
        if (std::ranges::count(animations, name, &keyposes::Animation::name) == 0)
            throw Error("there is no animation " + inQuotes(name) + "; it has " +
                        (names.empty() ? "none" : listed(names)));
    std::erase_if(animations, [&](const keyposes::Animation& animation) {
        return !wanted.empty() && std::ranges::count(wanted, animation.name) == 0;
    });
}

} // namespace

std::vector<keyposes::Marker> markersOf(const CutoutProject& project, const keyposes::Armature& armature) {
    std::vector<keyposes::Marker> markers = armature.markers;
    for (const keyposes::Marker& own : project.markers) {
        if (const auto same = std::ranges::find(markers, own.name, &keyposes::Marker::name); same != markers.end())
            *same = own;
        else
            markers.push_back(own);
    }
    return markers;
}

keyposes::CompressedRig compressCutout(const CutoutProject& project, const DragonBonesFile& source, const Work& work) {
    keyposes::Armature armature = source.choose(project.armature).armature;
    return namingFile(source.file.string() + ": armature " + inQuotes(armature.name), [&] {
        keepAnimations(project.animations, armature.animations);
        armature.markers = markersOf(project, armature);
        return compressRig(std::move(armature), project.settings, work);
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
