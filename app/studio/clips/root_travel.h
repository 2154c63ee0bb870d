#pragma once

#include "app/studio/clips/pane_content.h"

/// Puts the pictures of a clip with root motion into the world. They leave those of other clips alone.
namespace posepress {

/// Moves a pose, which is in place, to where the root has travelled.
void travel(Pose& pose, const SampledClip& sampled, runtime::Playhead playhead);
/// The same for all that a pane shows, with the root's path beneath.
void showTravelling(PanePicture& picture, const SampledClip& sampled, runtime::Playhead playhead);
/// The character stays, and the path passes beneath it.
void showInPlace(PanePicture& picture, const SampledClip& sampled, runtime::Playhead playhead);

} // namespace posepress
