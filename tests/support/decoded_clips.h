#pragma once

#include "codec/pipeline/clips/pack_plan.h"

namespace posepress::testing {

[[nodiscard]] CompressionSettings settingsFor(Codec codec);
[[nodiscard]] CompressionSettings byShell(CompressionSettings settings = {});
/// An asset's first clip with its source and its skin, as the pipeline has it.
[[nodiscard]] CompressedClip compressAsset(const Asset& asset, const CompressionSettings& settings = {});
/// With a cache of its own, so that every clip is encoded.
[[nodiscard]] CompressedPack compressAfresh(const PackPlan& plan, const Work& work = {});

[[nodiscard]] std::vector<Transform> poseAt(const runtime::Clip& clip, runtime::Playhead playhead,
                                            runtime::Decoder decoder = runtime::Decoder::Fastest);
[[nodiscard]] std::vector<float> weightsAt(const runtime::Clip& clip, runtime::Playhead playhead,
                                           runtime::Decoder decoder = runtime::Decoder::Fastest);

/// Whether every component is equal.
[[nodiscard]] bool areEqual(std::span<const Transform> a, std::span<const Transform> b);

/// The largest shell error, at 3 cm, between two local poses. It shares no code with the product's measure.
[[nodiscard]] double referenceErrorMm(const Rig& rig, std::span<const Transform> a, std::span<const Transform> b);

/// A clip with every kind of track: free and hinged rotations, still ones, translations, uniform and uneven scales
/// that pass through zero, a stepped track, and morph weights.
[[nodiscard]] Asset everyKindOfTrack(std::size_t frameCount);

/// The same, with its keys moved off the frames, and with a few steps between them.
[[nodiscard]] Asset unevenlyKeyed();

} // namespace posepress::testing
