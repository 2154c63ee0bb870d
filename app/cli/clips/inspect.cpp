#include "app/cli/clips/pack_clips.h"
#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "codec/clip/resample.h"
#include "codec/clip/units.h"
#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/text.h"
#include "codec/io/unpack.h"
#include "codec/skeletal/clip_extras.h"
#include "codec/skeletal/codecs.h"

#include <nlohmann/json.hpp>
#include <posepress/format/keyed_tracks.h>

#include <iostream>

namespace posepress::cli {
namespace {

std::string rigSummary(const Rig& rig, std::size_t clipCount) {
    return counted(clipCount, "clip") + ", " + counted(rig.bones.size(), "bone") +
           (rig.morphs.empty() ? "" : ", " + counted(rig.morphs.size(), "morph target"));
}

const char* nameOf(UnitOrigin origin) {
    return origin == UnitOrigin::File ? "stated" : origin == UnitOrigin::Given ? "given" : "guessed";
}

ClipHeading headingOf(const Asset& asset, const SourceClip& source) {
    const Clip clip = namingFile(asset.file, [&] { return withoutFrames(asset.rig, source); });
    return {clip.name, clip.frameCount, clip.fps, clip.durationSeconds()};
}

Json additiveJson(const runtime::ClipMarks& marks) {
    using runtime::AdditiveBase;
    if (!marks.isAdditive())
        return {};
    if (marks.base == AdditiveBase::RestPose)
        return {{"base", "rest_pose"}};
    if (marks.base == AdditiveBase::WholeClip)
        return {{"base", "clip"}, {"clip", marks.baseClip}};
    return {{"base", "pose"}, {"clip", marks.baseClip}, {"seconds", marks.baseSeconds}};
}

Json extrasJson(const ClipExtras& extras) {
    Json events = Json::array();
    for (std::uint32_t event = 0; event < extras.events.count(); ++event)
        events.push_back({{"name", extras.events[event].name}, {"seconds", extras.events[event].seconds}});
    return {{"events", events},
            {"looping", extras.marks.isLooping},
            {"additive", additiveJson(extras.marks)},
            {"has_root_motion", !extras.rootMotion.isEmpty()}};
}

/// "looping, root motion".
std::string marksText(const ClipExtras& extras) {
    std::string text;
    for (const auto& [isSo, mark] : {std::pair(extras.marks.isLooping, "looping"),
                                     {extras.marks.isAdditive(), "additive"},
                                     {!extras.rootMotion.isEmpty(), "root motion"}}) {
        if (isSo)
            text.append(", ").append(mark);
    }
    return text;
}

} // namespace

Json rigJson(const Rig& rig) {
    Json json{{"bones", Json::array()}, {"morph_targets", Json::array()}};
    for (const Bone& bone : rig.bones) {
        const Json parent =
            bone.parent == noParent ? Json() : Json(rig.bones[static_cast<std::size_t>(bone.parent)].name);
        json["bones"].push_back({{"name", bone.name}, {"parent", parent}});
    }
    for (const MorphTarget& morph : rig.morphs)
        json["morph_targets"].push_back({{"name", morph.name}, {"bone", rig.bones[morph.bone].name}});
    return json;
}

void printRig(const Rig& rig) {
    Table bones({{"#"}, {"Bone", Align::Left}, {"Parent", Align::Left}});
    for (std::size_t i = 0; i < rig.bones.size(); ++i) {
        const int parent = rig.bones[i].parent;
        bones.addRow({std::to_string(i), rig.bones[i].name,
                      parent == noParent ? "" : rig.bones[static_cast<std::size_t>(parent)].name});
    }
    std::cout << '\n';
    bones.print();
    if (rig.morphs.empty())
        return;

    Table morphs({{"#"}, {"Morph target", Align::Left}, {"Bone", Align::Left}});
    for (std::size_t i = 0; i < rig.morphs.size(); ++i)
        morphs.addRow({std::to_string(i), rig.morphs[i].name, rig.bones[rig.morphs[i].bone].name});
    std::cout << '\n';
    morphs.print();
}

void inspectClipSource(const InspectOptions& options, OutputFormat format) {
    const Asset asset = importAsset(options.file, options.metresPerUnit, nullptr, options.up);
    for (const std::string& warning : asset.warnings)
        warn(warning);
    Json clips = Json::array();
    Table table = ClipHeading::table({{"Animated tracks"}});
    for (const SourceClip& clip : asset.clips) {
        const ClipHeading heading = headingOf(asset, clip);
        clips.push_back(heading.json({{"animated_track_count", clip.curves.size()}}));
        table.addRow(heading.row({std::to_string(clip.curves.size())}));
    }

    const std::size_t triangleCount = asset.mesh.indices.size() / 3;
    std::vector<std::string> meshNames;
    std::ranges::transform(asset.mesh.submeshes, std::back_inserter(meshNames), &Submesh::name);
    if (format == OutputFormat::Json) {
        Json json{{"file", asset.file},
                  {"kind", "source"},
                  {"metres_per_unit", asset.metresPerUnit},
                  {"unit_origin", nameOf(asset.unitOrigin)},
                  {"up", axisName(asset.up)},
                  {"up_origin", nameOf(asset.upOrigin)},
                  {"vertex_count", asset.mesh.vertices.size()},
                  {"triangle_count", triangleCount},
                  {"meshes", meshNames},
                  {"warnings", asset.warnings},
                  {"clips", clips}};
        json.update(rigJson(asset.rig));
        return print(json);
    }
    std::cout << asset.file << ": " << rigSummary(asset.rig, asset.clips.size()) << ", "
              << (triangleCount == 0 ? "no mesh" : counted(triangleCount, "triangle")) << '\n'
              << "Unit: " << describeUnit(asset.metresPerUnit) << " (" << nameOf(asset.unitOrigin) << ")\n"
              << "Up: " << describeAxis(asset.up) << " (" << nameOf(asset.upOrigin) << ")\n";
    if (!meshNames.empty())
        std::cout << "Meshes: " << listed(meshNames) << '\n';
    if (!asset.clips.empty()) {
        std::cout << '\n';
        table.print();
    }
    printRig(asset.rig);
}

void inspectClips(const LoadedPack& pack, const InspectOptions& options, OutputFormat format) {
    const std::filesystem::path& file = options.file;
    const Rig rig = unpackRig(pack.skeleton());
    Json clips = Json::array();
    Table table = ClipHeading::table({{"Bytes"}, {"Codec", Align::Left}, {"Timing", Align::Left}});
    Table events({{"Clip", Align::Left}, {"Seconds"}, {"Event", Align::Left}});
    bool hasEvents = false;
    for (std::uint32_t i = 0; i < pack.pack().clipCount(); ++i) {
        const ClipExtras extras = namingFile(file, [&] { return ClipExtras(pack, i); });
        const runtime::Clip& clip = pack.clips()[i];
        const ClipHeading heading = ClipHeading::of(pack.pack().clipName(i), clip);
        const std::string codec(codecInfo(clip.codec()).name);
        const std::size_t keyedCount = runtime::format::ClipAccess::keyedTracks(clip).count;
        clips.push_back(heading.json({{"bytes", pack.pack().clipSizeBytes(i)},
                                      {"codec", codec},
                                      {"has_even_frames", clip.hasEvenFrames()},
                                      {"keyed_track_count", keyedCount}}));
        clips.back().update(extrasJson(extras));
        for (std::uint32_t event = 0; event < extras.events.count(); ++event) {
            const auto [name, seconds] = extras.events[event];
            events.addRow({std::string(pack.pack().clipName(i)), withDecimals(seconds, 3), std::string(name)});
            hasEvents = true;
        }
        const std::string timing = (clip.hasEvenFrames() ? "even" : "uneven") +
                                   (keyedCount > 0 ? ", " + counted(keyedCount, "keyed track") : "");
        table.addRow(heading.row({std::to_string(pack.pack().clipSizeBytes(i)), codec, timing + marksText(extras)}));
    }

    if (format == OutputFormat::Json) {
        Json json{{"file", file.string()},
                  {"kind", "pack"},
                  {"bytes", pack.bytes().size()},
                  {"rest_pose_count", pack.skeleton().restPoseCount()},
                  {"clips", clips}};
        json.update(rigJson(rig));
        return print(json);
    }
    std::cout << file.string() << ": " << rigSummary(rig, pack.clips().size()) << ", "
              << counted(pack.skeleton().restPoseCount(), "rest pose") << ", " << counted(pack.bytes().size(), "byte")
              << "\n\n";
    table.print();
    if (hasEvents) {
        std::cout << '\n';
        events.print();
    }
    printRig(rig);
}

KindCommands clipCommands() {
    return {"3D clips", makeClipBuild, inspectClipSource, inspectClips, decodeClips, poseClips, benchClips};
}

} // namespace posepress::cli
