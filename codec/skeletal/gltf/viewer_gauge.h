#pragma once

#include "codec/clip/seen/seen_error.h"
#include "codec/skeletal/overrides.h"

namespace posepress {

/// The seen errors of glTF channels, as viewers play them. The rig and the clip must outlive it.
class ViewerGauge {
public:
    /// It compares with the clip's source.
    ViewerGauge(const Rig& rig, const Clip& clip, const CompressionSettings& settings);

    /// A rotation of 16 bits is not quite of unit length. Some viewers normalize it and others do not, and this has the
    /// worse of the two.
    [[nodiscard]] ErrorMap errors(const SourceClip& played, const Work& work) const;

    [[nodiscard]] const MorphedBones& morphedBones() const { return morphedBones_; }
    /// For each row of an error map.
    [[nodiscard]] const std::vector<double>& limitsMm() const { return limitsMm_; }

private:
    const Rig& rig_;
    const Clip& clip_;
    std::shared_ptr<const Body> body_;
    std::vector<double> shellsMetres_;
    Playing source_;
    MorphedBones morphedBones_;
    std::vector<double> limitsMm_;
};

} // namespace posepress
