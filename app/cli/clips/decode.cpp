#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "app/cli/common/pack_clips.h"
#include "app/cli/pack_commands.h"
#include "app/cli/common/usage_error.h"
#include "codec/core/error.h"
#include "codec/io/gltf/glb_writer.h"
#include "codec/io/text.h"
#include "codec/io/unpack.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {

void writeDecoded(const runtime::Skeleton& skeleton, std::span<const std::string> names,
                  const std::function<Clip(std::uint32_t)>& unpack, const DecodeOptions& options, OutputFormat format) {
    const std::vector<std::uint32_t> selected = selectClips(names, options.clips, options.pack);
    std::vector<Clip> clips;
    Bytes glb;
    try {
        for (const std::uint32_t index : selected)
            clips.push_back(unpack(index));
        glb = toGlb(unpackRig(skeleton), clips);
    } catch (const Error& error) {
        throw Error(options.pack.string() + ": " + error.what());
    }
    writeFile(options.output, glb);

    Json clipsJson = Json::array();
    Table table = ClipHeading::table({});
    for (const Clip& clip : clips) {
        const ClipHeading heading{clip.name, clip.frameCount, clip.fps, clip.durationSeconds()};
        clipsJson.push_back(heading.json(Json::object()));
        table.addRow(heading.row({}));
    }
    if (format == OutputFormat::Json) {
        print({{"output", options.output.string()}, {"bytes", glb.size()}, {"clips", clipsJson}});
        return;
    }
    table.print();
    std::cout << "\nWrote " << options.output.string() << ": " << counted(clips.size(), "clip") << ", "
              << counted(glb.size(), "byte") << '\n';
}

void decodeClips(const LoadedPack& pack, const DecodeOptions& options, OutputFormat format) {
    const auto unpack = [&](std::uint32_t index) { return unpackClip(pack, index, options.fps); };
    writeDecoded(pack.skeleton(), clipNames(pack), unpack, options, format);
}

} // namespace posepress::cli
