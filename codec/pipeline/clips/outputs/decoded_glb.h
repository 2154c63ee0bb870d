#pragma once

#include "codec/io/gltf/glb_writer.h"
#include "codec/io/unpack.h"
#include "codec/pipeline/clips/outputs/reports.h"

namespace posepress {

/// What the runtime decodes, with the first clip's mesh. Additive clips are applied to their references.
[[nodiscard]] inline Bytes decodedGlb(const ReportData& data, const std::filesystem::path& /*file*/, const Work& work) {
    const LoadedPack pack(data.analysis.pack.bytes);
    const auto clipAt = [&](std::size_t clip) {
        work.throwIfCancelled();
        const std::optional<AdditiveReference>& reference = data.plan.library->source(data.plan.clips[clip]).additive;
        const auto index = static_cast<std::uint32_t>(clip);
        return reference ? unpackApplied(pack, index, data.rigOf(clip), *reference) : unpackClip(pack, index);
    };
    return toGlb(data.rigOf(0), pack.clips().size(), clipAt, data.plan.library->meshOf(data.plan.clips.front()));
}

} // namespace posepress
