#include "codec/clip/additive.h"
#include "codec/clip/process/recipe.h"
#include "codec/clip/process/step_support.h"

// What is declared and not yet written.
namespace posepress {
#define PENDING(Kind)                                                                                                  \
    void Kind::apply(Library&) const {                                                                                 \
        throw Error("it is not written yet");                                                                          \
    }
PENDING(TrimClip)
PENDING(TrimLeadIn) PENDING(SplitClip) PENDING(RenameClip) PENDING(LeaveOutClip) PENDING(CloseLoop) PENDING(MarkLooping)
    PENDING(ExtractRootMotion) PENDING(AddEvent) PENDING(AddFootEvents) PENDING(MakeAdditive) PENDING(MirrorClip)
        PENDING(DropBones) PENDING(DropUnusedBones) double leadInSeconds(const SourceClip&) {
    return 0;
}
std::vector<std::size_t> clipsWithLeadIn(const Library&) {
    return {};
}
std::string likelyRootMotionBone(const Library& library) {
    return library.assets().front().rig.bones.front().name;
}
std::vector<UnusedBone> findUnusedBones(const Library&) {
    return {};
}
std::vector<ClipEvent> findFootContacts(const Rig&, const SourceClip&) {
    return {};
}
SourceClip differencesOf(const Rig&, const SourceClip& clip) {
    return clip;
}
PosePlayer baseApplier(const Rig&, const Clip&) {
    return [](double, std::span<Transform>, std::span<float>) {};
}
} // namespace posepress
