#pragma once

#include "codec/database/anatomy.h"

namespace posepress::database {

/// A smooth bump that is added to one body's rotation or position.
struct Residual {
    std::uint32_t frame = 0;
    /// It reaches two to this power frames to each side.
    std::uint32_t widthLevel = 0;
    std::uint32_t channel = 0;
    std::array<std::int32_t, 3> values = {};

    [[nodiscard]] FrameSpan framesWithin(std::size_t frameCount) const;
    [[nodiscard]] float shareAt(std::size_t otherFrame) const;
    [[nodiscard]] Vec3 heightMetres(float stepMetres) const;
};

struct ResidualRules {
    /// Frames in which any body is further off than this are mended.
    float glitchMetres = 0;
    /// In those, how far each body's own error may move it.
    float allowedMetres = 0;
    float stepMetres = 0;
};

/// What bumps have turned each body by in each frame. The runtime adds them up before it turns a body, so after a wide
/// turn a further bump does not act in the body's own space. The anatomy must outlive it.
class AddedTurns {
public:
    AddedTurns(const Anatomy& anatomy, std::size_t frameCount, float stepMetres, std::span<const Residual> residuals);

    void add(const Residual& bump);
    /// What is still to be added for a decoded rotation to become the wanted one, in metres at the body's lever.
    [[nodiscard]] Vec3 missingMetres(std::size_t frame, std::size_t body, const Quat& wanted,
                                     const Quat& decoded) const;
    [[nodiscard]] Quat withMore(std::size_t frame, std::size_t body, const Quat& decoded, const Vec3& metres) const;

private:
    const Anatomy& anatomy_;
    std::size_t frameCount_;
    float stepMetres_;
    std::vector<Vec3> radians_;
};

/// Adds bumps until no body's own error moves it more than the rules allow in the chosen frames. It leaves them in no
/// order.
void mendFrames(const Anatomy& anatomy, const BodyPaths& original, const BodyPaths& decoded, const AddedTurns& added,
                const std::vector<bool>& isChosen, const ResidualRules& rules, std::vector<Residual>& residuals);

/// `decoded` has the residuals so far, which stay in order of frame. False if no frame needed mending.
bool addResiduals(const Anatomy& anatomy, const BodyPaths& original, const BodyPaths& decoded,
                  const ResidualRules& rules, std::vector<Residual>& residuals);

} // namespace posepress::database
