#pragma once

#include "codec/clip/process/choose_clips.h"
#include "codec/clip/process/cut_clips.h"
#include "codec/clip/process/drop_bones.h"
#include "codec/clip/process/events.h"
#include "codec/clip/process/ignore_meshes.h"
#include "codec/clip/process/loops.h"
#include "codec/clip/process/make_additive.h"
#include "codec/clip/process/mirror.h"
#include "codec/clip/process/remove_event.h"
#include "codec/clip/process/root_motion.h"
#include "codec/clip/process/set_rate.h"
#include "codec/clip/process/set_unit.h"
#include "codec/clip/process/set_up.h"

#include <functional>
#include <variant>

namespace posepress {

/// The table of steps. Flags, the studio's list and settings files are all made from it. A step has `info`, `parse` for
/// its flag, `text` for people, `visitFields` for files, and `apply` to a Library or to the sources, which throws Error
/// if it cannot. With `merge`, a second step of its kind joins the first.
using Step = std::variant<SetUnit, SetUp, SetRate, ChooseClips, TrimClip, TrimLeadIn, SplitClip, RenameClip,
                          LeaveOutClip, CloseLoop, MarkLooping, ExtractRootMotion, AddEvent, AddFootEvents, RemoveEvent,
                          MakeAdditive, MirrorClip, DropBones, DropUnusedBones, IgnoreMeshes>;

/// What is done to clips between their files and the encoder, in order.
using Recipe = std::vector<Step>;

struct StepKind {
    StepInfo info;
    Step blank;
    std::optional<Step> (*parse)(std::string_view);
};
/// In the order of Step.
[[nodiscard]] std::span<const StepKind> stepKinds();
[[nodiscard]] inline const StepInfo& infoOf(const Step& step) {
    return stepKinds()[step.index()].info;
}
/// "Sample Rate: 30 fps".
[[nodiscard]] std::string describe(const Step& step);

/// Puts it last in its stage. Any step but an edit replaces those of its kind.
void setStep(Recipe& recipe, Step step);
/// The same, unless it can merge with one that is there. An edit merges only with the edit just before it.
void addStep(Recipe& recipe, Step step);
template <typename Kind>
void removeSteps(Recipe& recipe) {
    std::erase_if(recipe, [](const Step& step) { return std::holds_alternative<Kind>(step); });
}
/// Null if there is none.
template <typename Kind>
[[nodiscard]] const Kind* findStep(const Recipe& recipe) {
    const auto found =
        std::ranges::find_if(recipe, [](const Step& step) { return std::holds_alternative<Kind>(step); });
    return found == recipe.end() ? nullptr : &std::get<Kind>(*found);
}
/// Calls `visit` for every clip that a step names.
void visitClipRefs(Recipe& recipe, const std::function<void(ClipRef&)>& visit);

/// A step that could not apply. It is passed over, so that its project still opens, but no pack is made.
struct StepFault {
    std::size_t step = 0;
    std::string cause;
};
void applyRecipe(const Recipe& recipe, std::vector<Source>& sources);
[[nodiscard]] std::vector<StepFault> applyRecipe(const Recipe& recipe, Library& library);

} // namespace posepress
