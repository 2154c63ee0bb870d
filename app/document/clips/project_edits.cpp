#include "app/document/clips/project_edits.h"

#include <algorithm>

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

std::vector<std::size_t> clipsOfFile(const Library& library, const std::string& file) {
    std::vector<std::size_t> clips;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        if (library.assetOf(clip).file == file)
            clips.push_back(clip);
    }
    return clips;
}

} // namespace

CompressionSettings withChanges(CompressionSettings target, const CompressionSettings& before,
                                const CompressionSettings& after) {
    using Settings = CompressionSettings;
    copyChanged(target, before, after, &Settings::codec, &Settings::stillTracks, &Settings::toleranceMm,
                &Settings::shellCm);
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

void setClipSettings(Project& project, const std::string& clip, const CompressionSettings& settings) {
    if (settings == project.settings)
        project.clipOverrides.erase(clip);
    else
        project.clipOverrides[clip] = overrideBetween(project.settings, settings);
}

CompressionSettings withoutBoneSettings(CompressionSettings settings) {
    settings.bones.clear();
    settings.quantizedBits.finerBones = 0;
    settings.smallestThreeBits.finerBones = 0;
    return settings;
}

std::optional<std::size_t> findSameClip(const Library& before, std::size_t clip, const Library& after) {
    const std::string& file = before.assetOf(clip).file;
    const std::vector<std::size_t> candidates = clipsOfFile(after, file);
    for (const std::size_t candidate : candidates) {
        if (after.source(candidate).name == before.source(clip).name)
            return candidate;
    }
    const std::vector<std::size_t> siblings = clipsOfFile(before, file);
    if (siblings.size() != candidates.size())
        return std::nullopt;
    return candidates[clip - siblings.front()];
}

void followClips(Project& project, const Library& before, const Library& after) {
    std::vector<std::string> packed;
    std::vector<std::string> unmatched = project.clips;
    ClipOverrides followed;
    for (std::size_t clip = 0; clip < before.clipCount(); ++clip) {
        const std::string& name = before.source(clip).name;
        auto own = project.clipOverrides.extract(name);
        const bool isPacked = std::erase(unmatched, name) > 0;
        const auto same = own || isPacked ? findSameClip(before, clip, after) : std::nullopt;
        if (same && own)
            followed[after.source(*same).name] = std::move(own.mapped());
        if (same && isPacked)
            packed.push_back(after.source(*same).name);
    }
    // Those that named no clip before may be meant for one that comes now.
    followed.merge(project.clipOverrides);
    project.clipOverrides = std::move(followed);
    for (std::string& name : unmatched) {
        if (std::ranges::count(packed, name) == 0)
            packed.push_back(std::move(name));
    }
    if (!packed.empty())
        project.clips = std::move(packed);
}

} // namespace posepress
