#pragma once

#include "codec/pipeline/common/result_cache.h"
#include "codec/skeletal/compress.h"

namespace posepress {

/// Which clips go into a pack, and with what settings.
struct PackPlan {
    const Library* library = nullptr;
    /// Indices into the library.
    std::vector<std::size_t> clips;
    CompressionSettings shared = {};
    /// By index into the library.
    std::map<std::size_t, ClipOverride> overrides = {};

    [[nodiscard]] CompressionSettings settingsOf(std::size_t clip) const {
        const auto own = overrides.find(clip);
        return own == overrides.end() ? shared : withOverride(shared, own->second);
    }
};

struct CompressedPack {
    std::vector<std::uint8_t> bytes;
    /// In the order of the plan's clips.
    std::vector<ClipFigures> clips;

    /// The largest among the clips, of a member of ClipFigures or a function of them.
    template <typename Figure>
    [[nodiscard]] auto worst(const Figure& figure) const {
        std::remove_cvref_t<std::invoke_result_t<Figure, const ClipFigures&>> largest{};
        for (const ClipFigures& clip : clips)
            largest = std::max(largest, std::invoke(figure, clip));
        return largest;
    }
    [[nodiscard]] double maxErrorMm() const {
        return worst([](const ClipFigures& clip) { return clip.error.maxMm; });
    }
};

/// The clips of a library, each encoded at most once for the same content and settings. Errors name the file.
struct ClipEncoder {
    const Library& library;
    ResultCache& cache;

    /// `sampled` saves sampling the clip again. The name among the figures may be that of an equal clip.
    [[nodiscard]] std::shared_ptr<const EncodedClip> encode(std::size_t clip, const CompressionSettings& settings,
                                                            const Work& work, const Clip* sampled = nullptr) const;
    /// With a player and the error map.
    [[nodiscard]] CompressedClip compress(std::size_t clip, const CompressionSettings& settings, const Work& work,
                                          const Clip& sampled) const;
};

/// Calls `task` with each place among the plan's clips, for no more clips at a time than memory allows. Throws Error
/// at once for a plan that is past the limits.
void forEachClip(const PackPlan& plan, const Work& work, const std::function<void(std::size_t, const Work&)>& task);

[[nodiscard]] CompressedPack compressPack(const PackPlan& plan, ResultCache& cache, const Work& work = {});

} // namespace posepress
