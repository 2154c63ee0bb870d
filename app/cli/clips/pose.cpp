#include "app/cli/clips/pack_clips.h"
#include "app/cli/common/console.h"
#include "app/cli/common/kind_commands.h"
#include "app/cli/common/table.h"
#include "codec/core/error.h"
#include "codec/io/text.h"
#include "codec/io/unpack.h"
#include "codec/skeletal/clip_extras.h"

#include <nlohmann/json.hpp>

#include <iostream>
#include <numbers>

namespace posepress::cli {
namespace {

struct Pose : SampledPose {
    std::vector<Matrix> world;

    [[nodiscard]] double frame() const { return static_cast<double>(playhead.frame) + playhead.blend; }
};

void printPoseJson(const Rig& rig, const Pose& pose, double seconds) {
    Json bones = Json::object();
    for (std::size_t i = 0; i < rig.bones.size(); ++i) {
        const auto& [rotation, translation, scale] = pose.local[i];
        bones[rig.bones[i].name] = {{"world", pose.world[i].m},
                                    {"local",
                                     {{"translation", {translation.x, translation.y, translation.z}},
                                      {"rotation", {rotation.x, rotation.y, rotation.z, rotation.w}},
                                      {"scale", {scale.x, scale.y, scale.z}}}}};
    }
    Json weights = Json::object();
    for (std::size_t i = 0; i < rig.morphs.size(); ++i)
        weights[rig.morphs[i].name] = pose.weights[i];
    Json json{{"clip", pose.clipName},
              {"time_seconds", seconds},
              {"frame", pose.frame()},
              {"bones", bones},
              {"morph_weights", weights}};
    if (pose.rootMotion) {
        const Matrix root = runtime::toMatrix(*pose.rootMotion);
        json["root_motion"] = root.m;
    }
    if (pose.isAdditive)
        json["additive"] = true;
    print(json);
}

std::string inColumns(std::initializer_list<float> values) {
    std::string text;
    for (const float value : values) {
        const std::string number = withDecimals(value, 4);
        text += (text.empty() ? "" : " ") + (number.starts_with('-') ? number : " " + number);
    }
    return text;
}

void printPoseTables(const Rig& rig, const Pose& pose, double seconds) {
    std::cout << "Clip " << inQuotes(pose.clipName) << " at " << shortNumber(seconds) << " s, frame "
              << shortNumber(pose.frame()) << (pose.isAdditive ? ", as differences from its base" : "") << '\n';
    if (pose.rootMotion) {
        const auto& [rotation, position, scale] = *pose.rootMotion;
        const double degrees = std::remainder(2 * std::atan2(rotation.y, rotation.w) * 180 / std::numbers::pi, 360);
        std::cout << "Root motion: " << inColumns({position.x, position.y, position.z}) << " m, heading "
                  << withDecimals(degrees, 2) << " degrees\n";
    }
    std::cout << '\n';
    Table bones({{"Bone", Align::Left}, {"World position (m)"}, {"Local rotation (xyzw)"}, {"Local scale"}});
    for (std::size_t i = 0; i < rig.bones.size(); ++i) {
        const float* position = &pose.world[i].m[12];
        const auto& [rotation, translation, scale] = pose.local[i];
        bones.addRow({rig.bones[i].name, inColumns({position[0], position[1], position[2]}),
                      inColumns({rotation.x, rotation.y, rotation.z, rotation.w}),
                      inColumns({scale.x, scale.y, scale.z})});
    }
    bones.print();
    if (rig.morphs.empty())
        return;

    Table weights({{"Morph target", Align::Left}, {"Weight"}});
    for (std::size_t i = 0; i < rig.morphs.size(); ++i)
        weights.addRow({rig.morphs[i].name, withDecimals(pose.weights[i], 4)});
    std::cout << '\n';
    weights.print();
}

/// The number of an uneven frame would mean nothing to an animator.
runtime::Playhead atOwnRate(const runtime::Clip& clip, runtime::Playhead stored) {
    if (clip.hasEvenFrames())
        return stored;
    const double seconds =
        std::lerp(clip.frameSeconds(stored.frame), clip.frameSeconds(stored.frame + 1), double{stored.blend});
    const FrameTiming endless{std::numeric_limits<std::uint32_t>::max(), clip.framesPerSecond(), 1};
    return endless.locate(seconds, runtime::Playback::Clamp);
}

} // namespace

void printPose(const runtime::Skeleton& skeleton, const SampledPose& pose, double seconds, OutputFormat format) {
    Pose placed{pose, std::vector<Matrix>(pose.local.size())};
    skeleton.localToWorld(pose.local.data(), placed.world.data());
    (format == OutputFormat::Json ? printPoseJson : printPoseTables)(unpackRig(skeleton), placed, seconds);
}

void poseClips(const LoadedPack& pack, const PoseOptions& options, OutputFormat format) {
    const std::vector<std::string> names = clipNames(pack);
    const std::uint32_t index = selectClip(names, options);
    const runtime::Clip& clip = pack.clips()[index];
    SampledPose pose{names[index], clip.locate(options.seconds, options.playback()),
                     std::vector<Transform>(clip.boneCount()), std::vector<float>(clip.morphCount())};
    clip.samplePose(pose.playhead, pose.local.data());
    clip.sampleWeights(pose.playhead, pose.weights.data());
    const ClipExtras extras = namingFile(options.pack, [&] { return ClipExtras(pack, index); });
    if (!extras.rootMotion.isEmpty())
        pose.rootMotion = extras.rootMotion.at(options.seconds, options.playback());
    pose.isAdditive = extras.marks.isAdditive();
    pose.playhead = atOwnRate(clip, pose.playhead);
    printPose(pack.skeleton(), pose, options.seconds, format);
}

} // namespace posepress::cli
