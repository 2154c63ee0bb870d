#include "codec/cutout/error_gauge.h"

#include "codec/core/error.h"
#include "codec/cutout/loaded_cutout.h"

#include <algorithm>
#include <cmath>

namespace posepress::cutout {
namespace {

using runtime::BoneValue;
using runtime::Matrix2;

constexpr std::size_t maxCost = 200'000'000;
constexpr std::size_t maxLooks = 8'000'000;

bool isNear(float fromX, float fromY, float toX, float toY) {
    const auto square = [](float x, float y) { return x * x + y * y; };
    return !(square(toX - fromX, toY - fromY) > 0.01F * std::max({square(fromX, fromY), square(toX, toY), 1e-4F}));
}

} // namespace

void Outline::include(float x, float y) {
    *this = {std::min(left, x), std::min(top, y), std::max(right, x), std::max(bottom, y)};
}

float Outline::errorPx(const Matrix2& exact, const Matrix2& decoded) const {
    float worst = 0;
    for (const auto& [u, v] : corners()) {
        const float x = (decoded.a - exact.a) * u + (decoded.c - exact.c) * v + (decoded.x - exact.x);
        const float y = (decoded.b - exact.b) * u + (decoded.d - exact.d) * v + (decoded.y - exact.y);
        const float square = x * x + y * y;
        if (!std::isfinite(square))
            throw Error("its bones' scales multiply to more than a float can hold");
        worst = std::max(worst, square);
    }
    return std::sqrt(worst);
}

std::vector<Outline> outlinesOf(const runtime::CutoutRig& rig) {
    std::vector<Outline> outlines(rig.boneCount());
    for (std::uint32_t bone = 0; bone < rig.boneCount(); ++bone)
        outlines[bone].include(rig.bone(bone).tipPx, 0);
    for (std::uint32_t index = 0; index < rig.imageCount(); ++index) {
        const runtime::CutoutImage& image = rig.image(index);
        for (const auto& [u, v] : Outline{0, 0, image.width, image.height}.corners()) {
            const Matrix2 corner = multiply2(image.toBone, {1, 0, 0, 1, u, v});
            outlines[rig.slot(image.slot).bone].include(corner.x, corner.y);
        }
    }
    for (std::uint32_t index = 0; index < rig.markerCount(); ++index) {
        const Matrix2 offset = toPlane(rig.marker(index).offset);
        outlines[static_cast<std::size_t>(rig.marker(index).bone)].include(offset.x, offset.y);
    }
    return outlines;
}

/// Chooses where to look. Between two key poses every value only rises or only falls, so two looks that are close in
/// their values hide nothing between them.
class ErrorGauge::Planner {
public:
    explicit Planner(ErrorGauge& gauge)
        : gauge_(gauge), rig_(gauge.exact_), animation_(rig_.animation(0)), pose_(restPoseOf(rig_)) {}

    void planInterval(std::uint32_t keyPose) {
        const float start = animation_.keyPoseFrame(keyPose);
        const float end = animation_.keyPoseFrame(keyPose + 1);
        Snapshot before = snapshotAt({keyPose, 0});
        const Snapshot last = snapshotAt({keyPose, 1});
        largestChanges_.clear();
        for (std::size_t i = 0; i < before.values.size(); ++i) {
            const float eighth = std::abs(last.values[i] - before.values[i]) / 7.9F;
            const float noise = 1e-6F * std::max(std::abs(last.values[i]), std::abs(before.values[i]));
            largestChanges_.push_back(noise + (i < 2 * before.bones.size() ? std::min(eighth, 0.1F) : eighth));
        }
        for (auto frame = static_cast<std::uint32_t>(start); static_cast<float>(frame) < end; ++frame) {
            Snapshot next =
                snapshotAt({keyPose, std::min(1.0F, (static_cast<float>(frame + 1) - start) / (end - start))});
            add({before.playhead, frame});
            planUpTo(before, next, frame);
            before = std::move(next);
        }
    }

    void add(const Look& look) {
        gauge_.looks_.push_back(look);
        gauge_.work_.throwIfCancelled();
        if (gauge_.cost() > maxCost || gauge_.looks_.size() > maxLooks)
            throw Error("the animation '" + std::string(animation_.name()) +
                        "' turns too many times for its error to be measured");
    }

private:
    struct Snapshot {
        runtime::Playhead playhead;
        /// Angles and skews first.
        std::vector<float> values = {};
        std::vector<Matrix2> bones = {};
    };

    Snapshot snapshotAt(runtime::Playhead playhead) {
        Snapshot snapshot{playhead};
        animation_.samplePose(playhead, pose_);
        for (auto value = BoneValue::Angle; value <= BoneValue::PositionY;
             value = static_cast<BoneValue>(static_cast<int>(value) + 1))
            snapshot.values.insert(snapshot.values.end(), pose_.values(value),
                                   pose_.values(value) +
                                       (value < BoneValue::PositionX ? rig_.boneCount() : rig_.rootCount()));
        const Matrix2* bones = pose_.solve().bones;
        snapshot.bones.assign(bones, bones + rig_.boneCount());
        return snapshot;
    }

    [[nodiscard]] bool areClose(const Snapshot& a, const Snapshot& b) const {
        for (std::size_t i = 0; i < a.values.size(); ++i)
            if (std::abs(a.values[i] - b.values[i]) > largestChanges_[i])
                return false;
        return std::ranges::equal(a.bones, b.bones, [](const Matrix2& from, const Matrix2& to) {
            return isNear(from.a, from.b, to.a, to.b) && isNear(from.c, from.d, to.c, to.d);
        });
    }

    void planUpTo(const Snapshot& from, const Snapshot& to, std::uint32_t frame) {
        // A bone flips at once when its parent is mirrored, and no two looks around that are close.
        constexpr float shortestGap = 0x1p-18F;
        if (to.playhead.blend - from.playhead.blend <= shortestGap || areClose(from, to))
            return add({to.playhead, frame});
        const Snapshot middle = snapshotAt({from.playhead.frame, (from.playhead.blend + to.playhead.blend) / 2});
        planUpTo(from, middle, frame);
        planUpTo(middle, to, frame);
    }

    ErrorGauge& gauge_;
    const runtime::CutoutRig& rig_;
    const runtime::CutoutAnimation& animation_;
    runtime::CutoutPose pose_;
    std::vector<float> largestChanges_;
};

ErrorGauge::ErrorGauge(runtime::CutoutRig exact, const Work& work)
    : exact_(std::move(exact)), outlines_(outlinesOf(exact_)), work_(work.quiet()) {
    const runtime::CutoutAnimation& animation = exact_.animation(0);
    const std::uint32_t last = animation.keyPoseCount() - 1;
    Planner planner(*this);
    for (std::uint32_t keyPose = 0; keyPose < last; ++keyPose)
        planner.planInterval(keyPose);
    planner.add({{last, 0}, static_cast<std::uint32_t>(frameCountOf(animation) - 1)});
}

template <typename Take>
bool ErrorGauge::compare(const runtime::CutoutRig& decoded, const Take& take) const {
    runtime::CutoutPose exactPose = restPoseOf(exact_);
    runtime::CutoutPose decodedPose = restPoseOf(decoded);
    for (const Look& look : looks_) {
        work_.throwIfCancelled();
        exact_.animation(0).samplePose(look.playhead, exactPose);
        decoded.animation(0).samplePose(look.playhead, decodedPose);
        const Matrix2* exactBones = exactPose.solve().bones;
        const Matrix2* decodedBones = decodedPose.solve().bones;
        for (std::size_t bone = 0; bone < outlines_.size(); ++bone)
            if (!take(look, bone, outlines_[bone].errorPx(exactBones[bone], decodedBones[bone])))
                return false;
    }
    return true;
}

std::vector<float> ErrorGauge::errorsPx(const runtime::CutoutRig& decoded) const {
    std::vector<float> errors(frameCountOf(exact_.animation(0)) * outlines_.size());
    compare(decoded, [&](const Look& look, std::size_t bone, float errorPx) {
        float& worst = errors[look.frame * outlines_.size() + bone];
        worst = std::max(worst, errorPx);
        return true;
    });
    return errors;
}

std::vector<float> ErrorGauge::worstOfEachBonePx(const runtime::CutoutRig& decoded) const {
    std::vector<float> worst(outlines_.size());
    compare(decoded, [&](const Look&, std::size_t bone, float errorPx) {
        worst[bone] = std::max(worst[bone], errorPx);
        return true;
    });
    return worst;
}

bool ErrorGauge::isWithin(const runtime::CutoutRig& decoded, double limitPx) const {
    return compare(decoded, [=](const Look&, std::size_t, float errorPx) { return errorPx <= limitPx; });
}

} // namespace posepress::cutout
