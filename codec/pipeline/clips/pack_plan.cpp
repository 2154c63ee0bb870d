#include "codec/pipeline/clips/pack_plan.h"

#include "codec/core/error.h"

#include <algorithm>
#include <thread>

namespace posepress {
namespace {

/// `fresh` gets the whole result, if this is the call that encodes.
std::shared_ptr<const EncodedClip> encodeOrFind(const ClipEncoder& encoder, std::size_t clip,
                                                const CompressionSettings& settings, const Work& work,
                                                const Clip* sampled, std::optional<CompressedClip>& fresh) {
    const auto make = [&] {
        const Asset& asset = encoder.library.assetOf(clip);
        const Clip own = sampled != nullptr ? Clip() : encoder.library.sample(clip);
        EncodedClip kept;
        namingFile(asset.file, [&] {
            fresh = compressClip(asset.rig, sampled != nullptr ? *sampled : own, settings, work, &kept);
        });
        return kept;
    };
    const auto memoryBytes = [](const EncodedClip& kept) {
        return sizeof kept + kept.stored.tracks.size() + std::span(kept.figures.trackBits).size_bytes() +
               std::span(kept.figures.worstErrorsMm).size_bytes() + std::span(kept.figures.codecErrorsMm).size_bytes();
    };
    return encoder.cache.get<EncodedClip>(encoder.library.digestOf(clip), essentialsOf(settings), work, make,
                                          memoryBytes);
}

} // namespace

std::shared_ptr<const EncodedClip> ClipEncoder::encode(std::size_t clip, const CompressionSettings& settings,
                                                       const Work& work, const Clip* sampled) const {
    std::optional<CompressedClip> unused;
    return encodeOrFind(*this, clip, settings, work, sampled, unused);
}

CompressedClip ClipEncoder::compress(std::size_t clip, const CompressionSettings& settings, const Work& work,
                                     const Clip& sampled) const {
    std::optional<CompressedClip> fresh;
    const auto kept = encodeOrFind(*this, clip, settings, work, &sampled, fresh);
    return fresh ? std::move(*fresh) : restoreClip(library.assetOf(clip).rig, sampled, settings, *kept, work);
}

void forEachClip(const PackPlan& plan, const Work& work, const std::function<void(std::size_t, const Work&)>& task) {
    // About 2 GB with what the encoder adds.
    constexpr std::size_t keysInFlight = 20'000'000;
    if (plan.clips.empty())
        throw Error("there is no clip to compress");
    const std::size_t largestKeys = plan.library->checkSize(plan.clips);
    const std::size_t mostClips = std::max<std::size_t>(1, keysInFlight / largestKeys);
    const unsigned threads = work.threads > 0 ? work.threads : std::thread::hardware_concurrency();
    if (mostClips >= std::min<std::size_t>(threads, plan.clips.size()))
        return parallelFor(plan.clips.size(), work, task);
    const auto lanes = static_cast<unsigned>(mostClips);
    parallelFor(plan.clips.size(), {lanes, work.cancelled, work.progress}, [&](std::size_t place, const Work&) {
        task(place, {threads / lanes, work.cancelled});
    });
}

CompressedPack compressPack(const PackPlan& plan, ResultCache& cache, const Work& work) {
    const Library& library = *plan.library;
    std::vector<std::shared_ptr<const EncodedClip>> encoded(plan.clips.size());
    forEachClip(plan, work, [&](std::size_t place, const Work& inner) {
        encoded[place] =
            ClipEncoder{library, cache}.encode(plan.clips[place], plan.settingsOf(plan.clips[place]), inner);
    });

    CompressedPack pack;
    std::vector<PackClip> clips;
    for (std::size_t place = 0; place < encoded.size(); ++place) {
        const std::size_t clip = plan.clips[place];
        clips.push_back(
            {library.assetOf(clip).rig, library.source(clip).name, encoded[place]->stored, &library.source(clip)});
        pack.clips.emplace_back(encoded[place]->figures).name = library.source(clip).name;
    }
    pack.bytes = writePack(clips);
    return pack;
}

} // namespace posepress
