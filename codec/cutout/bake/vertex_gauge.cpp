#include "codec/cutout/bake/vertex_gauge.h"

#include "codec/core/error.h"
#include "codec/cutout/loaded_cutout.h"
#include "codec/cutout/slot_rows.h"

namespace posepress::cutout {

class VertexGauge::Pass {
public:
    Pass(const VertexGauge& gauge, const PackEntry& entry)
        : gauge_(gauge), source_(gauge.rig_.source), decoded_(openCutout(gauge.rig_.entry, entry)),
          played_(decoded_.animation(0)), pose_(restPoseOf(decoded_)),
          frameCount_(frameCountOf(played_)), reading_{
                                                  std::vector<float>(frameCount_ * source_.bones.size()),
                                                  std::vector<float>(source_.bones.size() + source_.meshes.size())} {}

    /// Samples must come in order.
    void compare(std::size_t sample) {
        const Instant instant = gauge_.samples_.instants[sample];
        played_.samplePose(advanceTo(instant), pose_);
        const Matrix2* bones = pose_.solve().bones;
        const std::size_t boneCount = source_.bones.size();
        exact_ = &gauge_.samples_.worlds[sample * boneCount];
        const auto frame = static_cast<std::size_t>(instant.frame + frameSlack);
        errorsPx_ = &reading_.errorsPx[std::min(frame, frameCount_ - 1) * boneCount];
        for (std::size_t bone = 0; bone < boneCount; ++bone) {
            const float errorPx = gauge_.rig_.outlines[bone].errorPx(exact_[bone], bones[bone]);
            raise(errorsPx_[bone], errorPx);
            raise(reading_.sharedPx[bone], errorPx);
        }
        for (std::size_t slot = 0; slot < source_.imageSlots.size(); ++slot) {
            if (const std::uint16_t shown = shownBy(slot, source_, gauge_.animation_, instant); shown != noImage)
                for (const std::uint16_t image : gauge_.meshImages_[shown])
                    compareMesh(image, sample);
        }
    }

    Reading finish() && {
        reading_.worstPx = std::ranges::max(reading_.errorsPx);
        return std::move(reading_);
    }

private:
    static void raise(float& worst, float errorPx) { worst = std::max(worst, errorPx); }

    runtime::Playhead advanceTo(Instant instant) {
        const std::uint32_t last = played_.keyPoseCount() - 1;
        while (keyPose_ < last && instant.hasReached(played_.keyPoseFrame(keyPose_ + 1)))
            ++keyPose_;
        const float start = played_.keyPoseFrame(keyPose_);
        return {keyPose_,
                keyPose_ == last ? 0 : (instant.frame - start) / (played_.keyPoseFrame(keyPose_ + 1) - start)};
    }

    void compareMesh(std::uint16_t image, std::size_t sample) {
        constexpr float noticeableShare = 0.05F;
        const std::size_t index = source_.images[image].mesh.value_or(0);
        const Mesh& mesh = source_.meshes[index];
        vertices_.resize(mesh.vertices.size());
        pose_.placeImage(image, vertices_.data());
        if (const auto cursor = gauge_.cursors_.find(index); cursor != gauge_.cursors_.end())
            gauge_.animation_.curves.meshes.at(index).offsetsAt(cursor->second->values[sample], offsets_);
        else
            offsets_.assign(2 * mesh.weights.size(), 0);

        const double* offset = offsets_.data();
        for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
            const std::span<const Mesh::Weight> weights = mesh.weightsOf(vertex);
            double missX = vertices_[vertex].x, missY = vertices_[vertex].y;
            for (const auto& [bone, x, y, share] : weights) {
                const Matrix2& world = exact_[bone];
                const double u = x + *offset++, v = y + *offset++;
                missX -= (world.a * u + world.c * v + world.x) * share;
                missY -= (world.b * u + world.d * v + world.y) * share;
            }
            const auto errorPx = static_cast<float>(std::sqrt(missX * missX + missY * missY));
            if (!std::isfinite(errorPx))
                throw Error("its meshes reach further than a float can hold");
            raise(errorsPx_[mesh.boneOf(vertex)], errorPx);
            raise(reading_.sharedPx[source_.bones.size() + index], errorPx);
            for (const Mesh::Weight& weight : weights)
                raise(reading_.sharedPx[weight.bone], weight.share >= noticeableShare ? errorPx : 0);
        }
    }

    const VertexGauge& gauge_;
    const Armature& source_;
    runtime::CutoutRig decoded_;
    const runtime::CutoutAnimation& played_;
    runtime::CutoutPose pose_;
    std::size_t frameCount_;
    Reading reading_;
    std::uint32_t keyPose_ = 0;
    /// For each bone, at the sample in hand.
    const Matrix2* exact_ = nullptr;
    float* errorsPx_ = nullptr;
    std::vector<runtime::CutoutVertex> vertices_;
    std::vector<double> offsets_;
};

VertexGauge::VertexGauge(const BakedRig& rig, const Animation& animation, const Samples& samples, const Work& work)
    : rig_(rig), animation_(animation), samples_(samples), work_(work) {
    const Armature& source = rig.source;
    meshImages_.resize(source.skins.empty() ? source.images.size() : source.displayCount);
    std::set<std::pair<std::size_t, std::size_t>> listed;
    const auto add = [&](std::size_t shown, std::uint16_t image) {
        const std::optional<std::size_t> mesh = image == noImage ? std::nullopt : source.images[image].mesh;
        if (mesh && listed.emplace(shown, *mesh).second)
            meshImages_[shown].push_back(image);
    };
    for (std::size_t image = 0; source.skins.empty() && image < source.images.size(); ++image)
        add(image, static_cast<std::uint16_t>(image));
    for (const Skin& skin : source.skins)
        for (const auto& [display, image] : skin.images)
            add(display, image);
    for (const SampledColumn& column : samples.columns)
        if (column.role == SampledColumn::Role::Cursor)
            cursors_[column.owner] = &column;
}

VertexGauge::Reading VertexGauge::measure(const PackEntry& entry, std::size_t stride) const {
    Pass pass(*this, entry);
    for (std::size_t sample = 0; sample < samples_.instants.size(); sample += stride) {
        work_.throwIfCancelled();
        pass.compare(sample);
    }
    return std::move(pass).finish();
}

} // namespace posepress::cutout
