#include "codec/io/project.h"

#include "codec/clip/error.h"
#include "codec/io/import.h"

namespace posepress {

Library loadLibrary(std::span<const Source> sources, const Work& work) {
    if (sources.empty())
        throw Error("there are no source files");
    std::vector<Asset> assets(sources.size());
    parallelFor(sources.size(), work, [&](std::size_t i, const Work&) {
        assets[i] = importAsset(sources[i].path, sources[i].metresPerUnit);
        if (assets[i].clips.empty())
            throw Error(assets[i].file + ": the file has no animation");
    });
    return Library(std::move(assets));
}

} // namespace posepress
