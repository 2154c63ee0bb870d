#include "codec/pipeline/cutout/cutout_pipeline.h"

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

void wearSkins(const CutoutProject& project, std::vector<cutout::Skin>& skins) {
    std::vector<std::string> names;
    for (cutout::Skin& skin : skins) {
        skin.isWorn = names.empty() || wearsSkin(project, skin);
        names.push_back(inQuotes(skin.name));
    }
    for (const std::string& name : project.skins)
        if (std::ranges::count(skins, name, &cutout::Skin::name) == 0 && name != "default")
            throw Error("there is no skin " + inQuotes(name) + "; it has " +
                        (names.empty() ? "only its default" : listed(names)));
}

} // namespace

bool wearsSkin(const CutoutProject& project, const cutout::Skin& skin) {
    return project.skins.empty() ? skin.isWorn : std::ranges::count(project.skins, skin.name) > 0;
}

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

RigFile CutoutPipeline::load(const Project& project, InputLog& log, const Work& /*work*/) {
    log.note(filesOfRig(project.skeletonFile));
    return readRigFile(project.skeletonFile);
}

cutout::CompressedCutout CutoutPipeline::encode(const Project& project, const Source& source,
                                                const Encoding& encoding) {
    cutout::Armature armature = source.choose(project.armature).armature;
    return namingFile(source.file.string() + ": armature " + inQuotes(armature.name), [&] {
        keepAnimations(project.animations, armature.animations);
        wearSkins(project, armature.skins);
        armature.markers = markersOf(project, armature);
        return compressArmature(std::move(armature), project.settings, encoding.work);
    });
}

std::size_t CutoutPipeline::memoryBytes(const Result& result) {
    std::size_t bytes = result.bytes.size() + result.decoded->memoryBytes() + result.exact->memoryBytes();
    for (const cutout::AnimationFigures& animation : result.animations)
        bytes += std::span(animation.errorsPx).size_bytes();
    return bytes;
}

OutputSet CutoutPipeline::files(const Project& /*project*/, const Source& /*source*/, const Result& result,
                                const Path& packFile) {
    return {{{packFile, result.bytes}}};
}

} // namespace posepress
