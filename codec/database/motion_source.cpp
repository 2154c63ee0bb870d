#include "codec/database/motion_source.h"

#include "codec/clip/resample.h"
#include "codec/core/error.h"

namespace posepress::database {
namespace {

std::vector<Clip> sampleInMemory(const Library& library, std::size_t asset) {
    std::vector<Clip> clips;
    for (const SourceClip& source : library.assets()[asset].clips)
        clips.push_back(resample(library.assets()[asset].rig, source));
    return clips;
}

} // namespace

MotionSource::MotionSource(Library outline, Reader read, std::size_t budgetBytes)
    : outline_(std::move(outline)), read_(std::move(read)), kept_(std::make_unique<Kept>()) {
    std::size_t motionCount = 0;
    for (const Asset& asset : outline_.assets()) {
        firstMotions_.push_back(motionCount);
        motionCount += asset.clips.size();
    }
    kept_->freeBytes = budgetBytes;
    kept_->clips.resize(firstMotions_.size());
    kept_->frameCounts.resize(firstMotions_.size());
}

MotionSource::MotionSource(Library library) : MotionSource(std::move(library), sampleInMemory) {}

std::shared_ptr<const Clip> MotionSource::clip(std::size_t motion) const {
    const auto asset = static_cast<std::size_t>(&outline_.assetOf(motion) - outline_.assets().data());
    return std::make_shared<const Clip>((*clipsOf(asset))[motion - firstMotions_[asset]].expanded());
}

void MotionSource::forEach(const Work& work, const std::function<void(std::size_t, const Clip&)>& visit) const {
    parallelFor(firstMotions_.size(), work, [&](std::size_t asset, const Work& inner) {
        const Clips clips = clipsOf(asset);
        parallelFor(clips->size(), inner, [&](std::size_t clip, const Work&) {
            visit(firstMotions_[asset] + clip, (*clips)[clip].expanded());
        });
    });
}

MotionSource::Clips MotionSource::clipsOf(std::size_t asset) const {
    if (const std::scoped_lock lock(kept_->mutex); kept_->clips[asset])
        return kept_->clips[asset];

    auto clips = std::make_shared<std::vector<CompactClip>>();
    std::vector<std::size_t> frameCounts;
    std::size_t bytes = 0;
    for (Clip& clip : read_(outline_, asset)) {
        frameCounts.push_back(clip.frameCount);
        bytes += clips->emplace_back(std::move(clip)).sizeBytes();
    }

    const std::scoped_lock lock(kept_->mutex);
    std::vector<std::size_t>& known = kept_->frameCounts[asset];
    if (clips->size() != outline_.assets()[asset].clips.size() || (!known.empty() && known != frameCounts))
        throw Error(outline_.assets()[asset].file + ": the file has changed since it was first read");
    known = std::move(frameCounts);
    if (!kept_->clips[asset] && bytes <= kept_->freeBytes) {
        kept_->freeBytes -= bytes;
        kept_->clips[asset] = clips;
    }
    return clips;
}

} // namespace posepress::database
