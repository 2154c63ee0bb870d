#include "app/cli/clips/pack_clips.h"
#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "app/cli/common/kind_commands.h"
#include "codec/core/error.h"
#include "codec/io/gltf/glb_writer.h"
#include "codec/io/output_set.h"
#include "codec/io/text.h"
#include "codec/io/unpack.h"
#include "codec/skeletal/clip_extras.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {

void writeDecoded(const runtime::Skeleton& skeleton, std::span<const std::string> names,
                  const std::function<UnpackedClip(std::uint32_t)>& unpack, const DecodeOptions& options,
                  OutputFormat format) {
    const std::vector<std::uint32_t> selected = selectClips(names, options.clips, options.pack);
    Json clipsJson = Json::array();
    Table table = ClipHeading::table({});
    const auto clipAt = [&](std::size_t place) {
        UnpackedClip unpacked = unpack(selected[place]);
        const Clip& clip = unpacked.frames;
        const ClipHeading heading{clip.name, clip.frameCount, clip.fps, clip.durationSeconds()};
        clipsJson.push_back(heading.json(Json::object()));
        table.addRow(heading.row({}));
        return unpacked;
    };
    const Bytes glb = namingFile(options.pack, [&] { return toGlb(unpackRig(skeleton), selected.size(), clipAt); });
    writeFile(options.output, glb);
    if (format == OutputFormat::Json)
        return print({{"output", options.output.string()}, {"bytes", glb.size()}, {"clips", clipsJson}});
    table.print();
    std::cout << "\nWrote " << options.output.string() << ": " << counted(selected.size(), "clip") << ", "
              << counted(glb.size(), "byte") << '\n';
}

void decodeClips(const LoadedPack& pack, const DecodeOptions& options, OutputFormat format) {
    const auto unpack = [&](std::uint32_t index) {
        if (ClipExtras(pack, index).marks.isAdditive())
            warn(options.pack.string() + ": clip " + inQuotes(pack.pack().clipName(index)) +
                 " is additive, so its channels are differences and not poses");
        return unpackClip(pack, index, options.fps);
    };
    writeDecoded(pack.skeleton(), clipNames(pack), unpack, options, format);
}

} // namespace posepress::cli
