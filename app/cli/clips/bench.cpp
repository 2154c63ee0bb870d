#include "app/cli/clips/pack_clips.h"
#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "app/cli/common/kind_commands.h"
#include "codec/skeletal/codecs.h"
#include "codec/skeletal/decode_timing.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace posepress::cli {
namespace {

/// Takes about a second in all, unless there are so many clips that each would get too little.
std::vector<double> timeClipsNs(const LoadedPack& pack, std::span<const std::uint32_t> clips) {
    using namespace std::chrono_literals;
    const auto durationEach = std::clamp<std::chrono::microseconds>(1000ms / std::ssize(clips), 10ms, 250ms);
    std::vector<double> timesNs(clips.size());
    parallelFor(clips.size(), {1, nullptr, ProgressLine("Timing").reporter()},
                [&](std::size_t i, const Work&) { timesNs[i] = timePoseNs(pack.clips()[clips[i]], durationEach); });
    return timesNs;
}

} // namespace

void benchClips(const LoadedPack& pack, const BenchOptions& options, OutputFormat format) {
    const std::vector<std::uint32_t> selected = selectClips(clipNames(pack), options.clips, options.pack);
    const std::vector<double> timesNs = timeClipsNs(pack, selected);
    const std::uint32_t boneCount = pack.skeleton().boneCount();

    Json clips = Json::array();
    Table table = ClipHeading::table({{"Codec", Align::Left}, {"ns/pose"}, {"ns/bone"}});
    double meanNs = 0;
    for (std::size_t i = 0; i < selected.size(); ++i) {
        const runtime::Clip& clip = pack.clips()[selected[i]];
        const ClipHeading heading = ClipHeading::of(pack.pack().clipName(selected[i]), clip);
        const std::string codec(codecInfo(clip.codec()).name);
        clips.push_back(heading.json({{"codec", codec}, {"ns_per_pose", timesNs[i]}}));
        table.addRow(heading.row({codec, withDecimals(timesNs[i], 0), withDecimals(timesNs[i] / boneCount, 1)}));
        meanNs += timesNs[i] / static_cast<double>(selected.size());
    }

    if (format == OutputFormat::Json)
        return print({{"file", options.pack.string()},
                      {"bone_count", boneCount},
                      {"ns_per_pose", meanNs},
                      {"instruction_set", runtime::instructionSet()},
                      {"clips", clips}});
    table.print();
    std::cout << "\nMean: " << withDecimals(meanNs, 0) << " ns for a pose of " << counted(boneCount, "bone")
              << " at a random time, on one thread with a warm cache (" << runtime::instructionSet() << ")\n";
}

} // namespace posepress::cli
