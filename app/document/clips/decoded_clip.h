#pragma once

#include "app/document/clips/results.h"
#include "codec/analysis/decoding.h"

namespace posepress {

/// A clip with one codec's result. It owns what its Decoding views, so it can be handed to another thread.
class DecodedClip {
public:
    DecodedClip(std::shared_ptr<const SampledClip> sampled, std::shared_ptr<const CodecResult> result)
        : sampled_(std::move(sampled)), result_(std::move(result)),
          shellDistancesMetres_(shellDistancesMetres(sampled_->asset().rig, result_->settings)) {}

    [[nodiscard]] const SampledClip& sampled() const { return *sampled_; }
    [[nodiscard]] const std::shared_ptr<const CodecResult>& result() const { return result_; }
    [[nodiscard]] Decoding decoding() const {
        return {sampled_->asset().rig, sampled_->clip, result_->compressed.player(), shellDistancesMetres_};
    }

private:
    std::shared_ptr<const SampledClip> sampled_;
    std::shared_ptr<const CodecResult> result_;
    std::vector<double> shellDistancesMetres_;
};

} // namespace posepress
