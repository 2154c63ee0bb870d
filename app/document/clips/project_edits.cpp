#include "app/document/clips/project_edits.h"

#include <algorithm>
#include <set>

namespace posepress {
namespace {

template <typename Values, typename... Member>
void copyChanged(Values& target, const Values& before, const Values& after, Member... members) {
    const auto copy = [&](auto member) {
        if (before.*member != after.*member)
            target.*member = after.*member;
    };
    (copy(members), ...);
}

} // namespace

CompressionSettings withChanges(CompressionSettings target, const CompressionSettings& before,
                                const CompressionSettings& after) {
    using Settings = CompressionSettings;
    copyChanged(target, before, after, &Settings::codec, &Settings::stillTracks, &Settings::toleranceMm,
                &Settings::shellCm, &Settings::measure);
    for (const auto bits : {&Settings::quantizedBits, &Settings::smallestThreeBits}) {
        copyChanged(target.*bits, before.*bits, after.*bits, &BitBudget::rotation, &BitBudget::translation,
                    &BitBudget::scale, &BitBudget::weight, &BitBudget::finerBones);
    }
    for (const BoneOverride& changed : overrideBetween(before, after).bones) {
        BoneOverride bone = boneOverride(target, changed.bone);
        copyChanged(bone, boneOverride(before, changed.bone), changed, &BoneOverride::rotationBits,
                    &BoneOverride::translationBits, &BoneOverride::scaleBits, &BoneOverride::toleranceMm,
                    &BoneOverride::shellCm);
        setBoneOverride(target, std::move(bone));
    }
    return target;
}

void setClipSettings(ClipProject& project, const Library& library,
                     const std::map<std::size_t, CompressionSettings>& settingsOfClips) {
    std::erase_if(project.clipOverrides, [&](const auto& entry) {
        const std::vector<std::size_t> meant = library.find(entry.first);
        return !meant.empty() && settingsOfClips.contains(meant.front());
    });
    for (const auto& [clip, settings] : settingsOfClips) {
        if (ClipOverride own = overrideBetween(project.settings, settings); own != ClipOverride())
            project.clipOverrides[library.refOf(clip)] = std::move(own);
    }
}

CompressionSettings withoutBoneSettings(CompressionSettings settings) {
    settings.bones.clear();
    settings.quantizedBits.finerBones = 0;
    settings.smallestThreeBits.finerBones = 0;
    return settings;
}

void takeSources(ClipProject& project, const Library& library, const ClipProject& changed) {
    pinClips(project, library, project.sources);
    std::set<std::string> leaving;
    for (const Path& source : project.sources)
        leaving.insert(canonicalPath(source));
    for (const Path& source : changed.sources)
        leaving.erase(canonicalPath(source));
    setSources(project, sourcesOf(changed));
    project.meshSource = changed.meshSource;

    std::erase_if(project.clipOverrides, [&](const auto& entry) { return leaving.contains(entry.first.file); });
    if (const auto* choice = findStep<ChooseClips>(project.recipe)) {
        ChooseClips staying = *choice;
        std::erase_if(staying.clips, [&](const ClipRef& clip) { return leaving.contains(clip.file); });
        if (!staying.clips.empty())
            setStep(project.recipe, staying);
    }
}

} // namespace posepress
