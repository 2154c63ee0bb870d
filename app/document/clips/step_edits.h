#pragma once

#include "codec/io/clips/clip_project.h"

/// Changes to single steps of a recipe, which keep the steps behind them meaning what they did.
namespace posepress {

/// Where a new edit goes.
[[nodiscard]] std::size_t endOfEdits(const Recipe& recipe);
/// Of a step that makes or renames a clip.
[[nodiscard]] std::optional<std::string> nameGivenBy(const Step& step);
/// Of a step that takes just one clip.
[[nodiscard]] std::optional<ClipRef> clipTakenBy(const Step& step);

/// Later steps and the clip's own settings follow a name that it changes. Where it starts a clip at another time, later
/// events stay with their poses, and go if those are cut away.
void replaceStep(ClipProject& project, std::size_t index, const Step& step);
/// The same holds here.
void eraseStep(ClipProject& project, std::size_t index);
/// Gives it the value that was typed, and keeps the files that it is for.
void retypeStep(Step& step, Step typed);
/// Only edits have an order to choose.
[[nodiscard]] bool canSwapSteps(const Recipe& recipe, std::size_t first, std::size_t second);

/// `wanted`, or that with a number behind it, so that no clip has the name.
[[nodiscard]] std::string freeClipName(const Library& library, const std::string& wanted);

} // namespace posepress
