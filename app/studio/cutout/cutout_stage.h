#pragma once

#include "app/document/cutout/cutout_document.h"
#include "viewers/cutout/cutout_picture.h"

#include <posepress/scene.h>

namespace posepress {

/// By the name of a marker, what hangs from it: another armature of the file, or without a name the studio's pennant.
using PropChoices = std::map<std::string, std::optional<std::string>>;

/// A rig with its props, played and attached by the runtime's own Scene.
class CutoutStage {
public:
    /// `armature` is the one of the source that the rig was made from.
    CutoutStage(std::shared_ptr<const runtime::CutoutRig> rig, std::shared_ptr<const CutoutSource> source,
                const ImportedArmature& armature, const PropChoices& props);

    /// An animation that the rig lacks leaves it at rest.
    [[nodiscard]] CutoutPicture pictureAt(std::size_t animation, double seconds);
    /// What the rig and its props cover during the animation.
    [[nodiscard]] QRectF boundsOf(std::size_t animation);

private:
    struct Actor {
        runtime::ObjectId object;
        /// Null for the pennant.
        const runtime::CutoutRig* rig = nullptr;
        const ImportedArmature* armature = nullptr;
    };

    void addProp(const runtime::Marker& marker, const std::optional<std::string>& armature);
    void addParts(const Actor& actor, CutoutPicture& picture) const;

    std::shared_ptr<const runtime::CutoutRig> rig_;
    std::shared_ptr<const CutoutSource> source_;
    runtime::Scene scene_;
    Actor lead_;
    std::vector<Actor> props_;
};

/// Calls `visit` with each part of `decoded` and the same one of `exact`, unless that is too faint to be drawn there.
void forPartsOfBoth(const CutoutPicture& exact, CutoutPicture& decoded,
                    const std::function<void(const CutoutPicture::Part&, CutoutPicture::Part&)>& visit);

/// `decoded`, with everything `factor` times as far from its place in `exact`. They show the same rig and props.
[[nodiscard]] CutoutPicture exaggerated(const CutoutPicture& exact, CutoutPicture decoded, double factor);

} // namespace posepress
