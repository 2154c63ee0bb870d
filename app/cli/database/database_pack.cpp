// inspect, decode, pose and bench, for a pack that holds a motion database.

#include "app/cli/clips/pack_clips.h"
#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "codec/database/playback_timing.h"
#include "codec/io/files.h"
#include "codec/io/unpack.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {
namespace {

using namespace database;

struct OpenDatabase : LoadedDatabase {
    OpenDatabase(const LoadedPack& bytes, const std::filesystem::path& file)
        : LoadedDatabase(namingFile(file, [&] { return LoadedDatabase(bytes); })) {
        for (std::uint32_t index = 0; index < motions().size(); ++index)
            names.emplace_back(database().motionName(index));
    }

    [[nodiscard]] ClipHeading heading(std::uint32_t index) const {
        const runtime::Motion& motion = motions()[index];
        return {names[index], motion.frameCount(), motion.framesPerSecond(), motion.durationSeconds()};
    }

    std::vector<std::string> names;
};

void inspect(const LoadedPack& pack, const InspectOptions& options, OutputFormat format) {
    const OpenDatabase open(pack, options.file);
    const runtime::MotionDatabase& shared = open.database();
    const Rig rig = unpackRig(pack.skeleton());
    std::vector<std::string> contacts;
    for (std::uint32_t contact = 0; contact < shared.contactCount(); ++contact)
        contacts.push_back(rig.bones[shared.contactBone(contact)].name);

    Json motions = Json::array();
    Table table = ClipHeading::table({{"Bytes"}, {"Windows"}});
    for (std::uint32_t index = 0; index < shared.motionCount(); ++index) {
        const std::uint32_t windowCount = open.motions()[index].windowCount();
        motions.push_back(
            open.heading(index).json({{"bytes", shared.motionSizeBytes(index)}, {"window_count", windowCount}}));
        table.addRow(
            open.heading(index).row({std::to_string(shared.motionSizeBytes(index)), std::to_string(windowCount)}));
    }
    if (format == OutputFormat::Json) {
        Json json{{"file", options.file.string()},          {"kind", "pack"},
                  {"content", "motion_database"},           {"bytes", pack.bytes().size()},
                  {"cluster_count", shared.clusterCount()}, {"contact_bones", contacts},
                  {"cache_bytes", shared.cacheSizeBytes()}, {"clips", motions}};
        json.update(rigJson(rig));
        return print(json);
    }
    std::ranges::transform(contacts, contacts.begin(), inQuotes);
    std::cout << options.file.string() << ": a motion database of " << counted(shared.motionCount(), "motion") << ", "
              << counted(rig.bones.size(), "bone") << ", " << counted(shared.clusterCount(), "cluster") << ", "
              << counted(pack.bytes().size(), "byte")
              << "\nContacts: " << (contacts.empty() ? "none" : listed(contacts))
              << "\nCache for each character: " << counted(shared.cacheSizeBytes(), "byte") << "\n\n";
    table.print();
    printRig(rig);
}

void decode(const LoadedPack& pack, const DecodeOptions& options, OutputFormat format) {
    const OpenDatabase open(pack, options.pack);
    const auto unpack = [&](std::uint32_t index) { return unpackMotion(open, index, options.fps); };
    writeDecoded(pack.skeleton(), open.names, unpack, options, format);
}

void pose(const LoadedPack& pack, const PoseOptions& options, OutputFormat format) {
    const OpenDatabase open(pack, options.pack);
    const std::uint32_t index = selectClip(open.names, options);
    const runtime::Motion& motion = open.motions()[index];
    SampledPose sampled{open.names[index], motion.locate(options.seconds, options.playback()),
                        std::vector<Transform>(motion.boneCount()), std::vector<float>(pack.skeleton().morphCount())};
    MotionPlayer(open.database(), motion).samplePose(sampled.playhead, sampled.local);
    pack.skeleton().restWeights(motion.restPoseIndex(), sampled.weights.data());
    printPose(pack.skeleton(), sampled, options.seconds, format);
}

void bench(const LoadedPack& pack, const BenchOptions& options, OutputFormat format) {
    const OpenDatabase open(pack, options.pack);
    const std::vector<std::uint32_t> selected = selectClips(open.names, options.clips, options.pack);
    Json motions = Json::array();
    Table table = ClipHeading::table({{"ns/pose playing"}, {"ns/pose seeking"}});
    double seekingNs = 0;
    double playingNs = 0;
    double frameCount = 0;
    double realNs = 0;
    for (const std::uint32_t index : selected) {
        const runtime::Motion& motion = open.motions()[index];
        const PlaybackTiming timing = timePlayback(open.database(), motion);
        motions.push_back(
            open.heading(index).json({{"ns_per_pose", timing.seekingNs}, {"ns_per_played_pose", timing.playingNs}}));
        table.addRow(open.heading(index).row({withDecimals(timing.playingNs, 0), withDecimals(timing.seekingNs, 0)}));
        seekingNs += timing.seekingNs / static_cast<double>(selected.size());
        playingNs += timing.playingNs * motion.frameCount();
        frameCount += motion.frameCount();
        realNs += 1e9 * motion.frameCount() / motion.framesPerSecond();
    }
    if (format == OutputFormat::Json)
        return print({{"file", options.pack.string()},
                      {"bone_count", pack.skeleton().boneCount()},
                      {"ns_per_pose", seekingNs},
                      {"ns_per_played_pose", playingNs / frameCount},
                      {"times_real_time", realNs / playingNs},
                      {"clips", motions}});
    table.print();
    std::cout << "\nPlaying: " << withDecimals(playingNs / frameCount, 0) << " ns for a pose of "
              << counted(pack.skeleton().boneCount(), "bone") << ", " << withDecimals(realNs / playingNs, 0)
              << " times real time on one thread\nSeeking: " << withDecimals(seekingNs, 0)
              << " ns for a pose at a random time\n";
}

} // namespace

KindCommands databaseCommands() {
    return {"a motion database", makeDatabaseBuild, nullptr, inspect, decode, pose, bench};
}

} // namespace posepress::cli
