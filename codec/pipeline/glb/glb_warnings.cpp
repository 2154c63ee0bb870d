#include "codec/pipeline/glb/glb_warnings.h"

#include "codec/clip/match/kinship.h"
#include "codec/clip/seen/levers.h"
#include "codec/io/text.h"
#include "codec/pipeline/clips/result_warnings.h"

#include <algorithm>

namespace posepress {
namespace {

std::string firstAndOthers(const std::set<std::string>& names) {
    return inQuotes(*names.begin()) + andMore(names.size() - 1);
}

/// What moves in a clip, and has no follower at or below it.
void addUnfollowed(const Rig& rig, const SourceClip& clip, const RigLinks& links, std::set<std::string>& names) {
    const RigLinks back = reversed(links, rig);
    std::vector<bool> isFollowed(rig.bones.size());
    for (std::size_t bone = rig.bones.size(); bone-- > 0;) {
        isFollowed[bone] = isFollowed[bone] || back.bones[bone];
        if (const std::optional<std::size_t> parent = parentBone(rig, bone); parent && isFollowed[bone])
            isFollowed[*parent] = true;
    }
    // Exporters write still tracks as keys that differ by rounding.
    constexpr double rounding = 1e-5;
    for (const Curve& curve : clip.curves) {
        const auto [channel, target] = curve.track;
        const bool isMorph = channel == Channel::Weight;
        if (!(isMorph ? back.morphs[target].has_value() : isFollowed[target]) && !staysWithin(curve, rounding))
            names.insert(isMorph ? rig.morphs[target].name : rig.bones[target].name);
    }
}

} // namespace

std::vector<std::string> characterWarnings(const GlbCharacter& character, const PackPlan& plan) {
    std::set<std::string> unlike;
    for (const std::size_t clip : plan.clips) {
        const RigLinks& links = character.linksOf(*plan.library, clip);
        for (std::size_t bone = 0; bone < links.bones.size(); ++bone) {
            if (links.bones[bone] && !followsDirectly(plan.library->assetOf(clip).rig, character.rig, links, bone))
                unlike.insert(character.rig.bones[bone].name);
        }
    }
    std::vector<std::string> warnings = character.warnings;
    if (!unlike.empty())
        warnings.push_back(character.path + ": a pack of these clips does not fit it bone for bone, since " +
                           firstAndOthers(unlike) + " would have another parent, scale or axes there; " +
                           "a GLB with the animation in it makes up for that");
    return warnings;
}

std::vector<std::string> animationWarnings(const GlbCharacter& character, const PackPlan& plan,
                                           std::span<const GlbClip> clips, std::size_t otherChannelCount) {
    const Library& library = *plan.library;
    std::set<std::string> unfollowed;
    std::set<std::string> additive;
    std::set<std::string> missing;
    CompressedPack figures;
    for (const std::size_t clip : plan.clips) {
        const SourceClip& source = library.source(clip);
        addUnfollowed(library.assetOf(clip).rig, source, character.linksOf(library, clip), unfollowed);
        if (source.additive)
            additive.insert(source.name);
        if (clips[figures.clips.size()].missesTolerance)
            missing.insert(source.name);
        figures.clips.push_back(clips[figures.clips.size()].figures);
    }

    std::vector<std::string> warnings = character.warnings;
    const auto warn = [&](const std::string& text) { warnings.push_back(character.path + ": " + text); };
    if (otherChannelCount > 0)
        warn("the GLB keeps " + counted(otherChannelCount, "channel") + " that a pack would leave out");
    if (!unfollowed.empty())
        warn("it has nothing for " + firstAndOthers(unfollowed) + " of the clips to move, so that motion is left out");
    if (!additive.empty())
        warn("glTF has no additive clips, so the GLB has whole poses for " + firstAndOthers(additive) +
             ", and names the base in the animation's extras");
    if (!missing.empty())
        warn("the tolerance is finer than the floats of glTF can hold for " + firstAndOthers(missing) +
             ", so every key is kept there");
    std::ranges::move(packWarnings(plan, figures), std::back_inserter(warnings));
    return warnings;
}

} // namespace posepress
