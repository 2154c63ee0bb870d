#pragma once

#include "codec/clip/shell.h"
#include "codec/database/figures.h"
#include "codec/database/residuals.h"

namespace posepress::database {

struct BoundRules {
    float boundMetres = 0;
    float stepMetres = 0;
};

/// Finds the residuals that bring every bone of one motion within a bound. A bump only ever takes a body towards where
/// the original has it, so no bone is bent to hide the error of another. What it is given must outlive it.
class BoundMender {
public:
    /// A frame as the runtime has it before it plants the feet, which is what residuals are added to.
    using LoosePose = std::function<std::span<const Transform>(std::uint32_t frame)>;

    BoundMender(const Anatomy& anatomy, const Rig& rig, const Clip& clip, const BodyPaths& original,
                const BoundRules& rules, std::span<const Residual> residuals);

    /// Measures a frame as the runtime plays it. Call it for all frames, and again for those that a mending changes.
    void notePlayed(std::size_t frame, std::span<const Transform> pose);
    /// Only the RMS and the worst figure.
    [[nodiscard]] Errors errors() const;
    /// Where no residual could bring a bone within the bound, as when its scale is animated, it is held against the
    /// nearest that a database can get.
    [[nodiscard]] std::vector<bool> framesOverBound() const;

    /// For each bone that is too far off, the few bumps that help most.
    [[nodiscard]] std::vector<Residual> mendWorstBones(const LoosePose& looseAt);
    /// Bumps for every body whose own error is above `allowedMetres` in a chosen frame.
    [[nodiscard]] std::vector<Residual> mendWholePoses(const std::vector<bool>& isChosen, float allowedMetres,
                                                       const LoosePose& looseAt);

private:
    using ShellPoints = std::array<Vec3, 3>;

    /// Bones that a channel of residuals moves alike.
    struct Riders {
        /// From the body's joint, in its space: a bone's shell, or three times the joint that the bones hang on.
        ShellPoints arms;
        std::vector<std::size_t> bones;
    };

    void findRiders(std::span<const Transform> pose);
    void noteLoose(const std::vector<bool>& isChosen, const LoosePose& looseAt);
    void forgiveUnreachable(std::size_t frame, std::span<const Transform> pose);
    [[nodiscard]] std::size_t worstBoneAt(std::size_t frame) const;
    [[nodiscard]] std::optional<Residual> bestBump(std::size_t frame, std::size_t bone) const;
    [[nodiscard]] Residual fitBump(Residual bump) const;
    [[nodiscard]] Placement bumped(const Residual& bump, std::size_t frame) const;
    [[nodiscard]] float gainOf(const Residual& bump) const;
    void apply(const Residual& bump);
    [[nodiscard]] const ShellPoints& gapsAt(std::size_t frame, std::size_t bone) const {
        return gaps_[frame * clip_.boneCount + bone];
    }

    const Anatomy& anatomy_;
    const Rig& rig_;
    const Clip& clip_;
    const BodyPaths& original_;
    BoundRules rules_;
    std::vector<Shell> shells_;
    /// By channel.
    std::vector<std::vector<Riders>> riders_;
    /// By bone: those that move it.
    std::vector<std::vector<std::uint32_t>> channels_;
    /// Only up to date near the frames that are being mended.
    BodyPaths loose_;
    AddedTurns turns_;
    /// For each frame and bone, from the original's shell to the decoded one, with the bumps foreseen so far.
    std::vector<ShellPoints> gaps_;
    /// By frame, as last played.
    std::vector<Errors> errors_;
    std::vector<bool> isOver_;
    std::vector<Affine> originalWorld_;
    std::vector<Affine> decodedWorld_;
};

} // namespace posepress::database
