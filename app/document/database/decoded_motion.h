#pragma once

#include "app/document/clips/results.h"
#include "app/document/database/database_document.h"
#include "codec/database/measure.h"

namespace posepress {

/// One motion of a database, decoded whole by the runtime and compared with its original.
struct DecodedMotion {
    std::shared_ptr<const database::CompressedDatabase> result;
    std::size_t index = 0;
    runtime::Finishing finishing;
    database::MeasuredMotion measured = {};
    std::vector<database::PlantedBone> planted = {};
    /// Each bone's joint in object space, frame after frame.
    std::vector<Vec3> joints = {};

    [[nodiscard]] const database::LoadedDatabase& loaded() const { return result->loaded; }
    [[nodiscard]] const runtime::Motion& motion() const { return loaded().motions()[index]; }
};

/// These are slow, and throw Error.
[[nodiscard]] SampledClip sampleMotion(const std::shared_ptr<const database::MotionSource>& source, std::size_t index,
                                       const Work& work);
/// The result was made from the original's source.
[[nodiscard]] DecodedMotion decodeMotion(const SampledClip& original,
                                         std::shared_ptr<const database::CompressedDatabase> result,
                                         runtime::Finishing finishing);

/// The stretches with another planted or lifted. They come in order and apart, and each is longer than a frame.
[[nodiscard]] std::vector<database::FrameSpan> withPlanted(std::vector<database::FrameSpan> spans,
                                                           database::FrameSpan planted);
[[nodiscard]] std::vector<database::FrameSpan> withLifted(const std::vector<database::FrameSpan>& spans,
                                                          database::FrameSpan lifted);

} // namespace posepress
