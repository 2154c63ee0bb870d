#pragma once

#include "app/document/clips/clip_method.h"
#include "codec/analysis/decoding.h"
#include "codec/clip/source_player.h"
#include "codec/io/clips/clip_project.h"
#include "codec/pipeline/clips/pack_plan.h"

#include <memory>

namespace posepress {

/// One clip under one codec, with all that the studio shows of it.
struct CodecResult {
    CompressionSettings settings;
    CompressedClip compressed;
    double decodePoseNs = 0;
    /// Set if it stands for a standard GLB, which the runtime does not play.
    std::optional<GlbSettings> glb = std::nullopt;
    /// How long it took to encode and measure, or to restore.
    double workSeconds = 0;

    [[nodiscard]] ClipMethod method() const { return glb ? ClipMethod(StandardGlb()) : settings.codec; }
};

/// All that decides which frames the codecs are given.
struct ClipChoice {
    std::shared_ptr<const Library> library;
    std::size_t index = 0;
    /// Null for a library without curves, whose clips cannot be told apart.
    std::shared_ptr<ResultCache> cache = nullptr;

    bool operator==(const ClipChoice&) const = default;
};

struct SampledClip {
    ClipChoice choice;
    Clip clip;
    /// The raw codec's result, which has the clip's frames as they are.
    std::shared_ptr<const CodecResult> original;
    /// The bone that carries the character over the ground.
    std::size_t travellingBone = 0;
    /// Plays the curves that the clip was sampled from. Empty if its frames are all there is.
    PosePlayer sourcePlayer = nullptr;
    /// Where the root is at a time in seconds, by the runtime. Empty for a clip without root motion.
    std::function<Transform(double)> rootPlayer = nullptr;
    /// For each bone, whether it moves no vertex that errors are measured on. Empty without a mesh.
    std::vector<bool> isBoneIdle = {};

    [[nodiscard]] const Asset& asset() const { return choice.library->assetOf(choice.index); }
    /// Its file's own or a borrowed one. It may be empty.
    [[nodiscard]] const Mesh& mesh() const { return choice.library->meshOf(choice.index); }
};

[[nodiscard]] SampledClip sampleClip(const ClipChoice& choice, CompressionSettings settings, const Work& work = {});

/// Encodes with settings.codec. Throws Error, naming the file.
[[nodiscard]] CodecResult evaluateCodec(const SampledClip& sampled, const CompressionSettings& settings,
                                        const Work& work = {});

/// Of the bones that carry at least half of the skeleton, the one whose translation strays furthest. Some rigs move
/// their root, and others leave it at the origin and move the hips.
[[nodiscard]] std::size_t findTravellingBone(const Rig& rig, const Clip& clip);

/// A clip with one codec's result. It owns what its Decoding views, so it can be handed to another thread.
class DecodedClip {
public:
    DecodedClip(std::shared_ptr<const SampledClip> sampled, std::shared_ptr<const CodecResult> result)
        : sampled_(std::move(sampled)), result_(std::move(result)) {}

    [[nodiscard]] const SampledClip& sampled() const { return *sampled_; }
    [[nodiscard]] const std::shared_ptr<const CodecResult>& result() const { return result_; }
    [[nodiscard]] Decoding decoding() const {
        return {sampled_->asset().rig, sampled_->clip, result_->compressed.player(), result_->settings};
    }

private:
    std::shared_ptr<const SampledClip> sampled_;
    std::shared_ptr<const CodecResult> result_;
};

} // namespace posepress
