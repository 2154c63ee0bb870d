#include "app/cli/common/console.h"
#include "app/cli/common/kind_commands.h"
#include "app/cli/cutout/cutout_heading.h"
#include "codec/cutout/drawing.h"
#include "codec/io/cutout/cutout_project.h"
#include "codec/io/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace posepress::cli {
namespace {

namespace fs = std::filesystem;
using runtime::CutoutAnimation;
using runtime::CutoutRig;

CutoutRig openCutout(const LoadedPack& pack, const fs::path& file) {
    return namingFile(file, [&] { return cutout::openCutout(pack.pack()); });
}

std::string listAnimations(const CutoutRig& rig) {
    std::vector<std::string> names;
    for (std::uint32_t i = 0; i < rig.animationCount(); ++i)
        names.push_back(inQuotes(rig.animation(i).name()));
    return listed(names);
}

/// All of them for no names.
std::vector<const CutoutAnimation*> selectAnimations(const CutoutRig& rig, std::span<const std::string> names,
                                                     const fs::path& file) {
    if (rig.animationCount() == 0)
        throw Error(file.string() + ": the rig has no animations");
    for (const std::string& name : names)
        if (!rig.findAnimation(name))
            throw Error(file.string() + ": there is no animation " + inQuotes(name) + "; it has " +
                        listAnimations(rig));
    std::vector<const CutoutAnimation*> selected;
    for (std::uint32_t i = 0; i < rig.animationCount(); ++i)
        if (names.empty() || std::ranges::count(names, rig.animation(i).name()) > 0)
            selected.push_back(&rig.animation(i));
    return selected;
}

std::string boneName(const CutoutRig& rig, std::int32_t bone) {
    return bone == runtime::notFound ? "" : std::string(rig.bone(static_cast<std::uint32_t>(bone)).name);
}

Json numbersOf(const runtime::Matrix2& matrix) {
    return {matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y};
}

Json eventsOf(const CutoutRig& rig, const CutoutAnimation& animation) {
    constexpr std::array kinds{"frame", "sound", "action"};
    Json events = Json::array();
    for (std::uint32_t index = 0; index < animation.events().count(); ++index) {
        const runtime::CutoutEvent& event = animation.event(index);
        events.push_back(
            {{"name", event.name},
             {"seconds", event.seconds},
             {"kind", kinds.at(static_cast<std::size_t>(event.kind))},
             {"bone", event.bone < 0 ? Json() : Json(boneName(rig, event.bone))},
             {"slot", event.slot < 0 ? Json() : Json(rig.slot(static_cast<std::uint32_t>(event.slot)).name)},
             {"integer", event.integer},
             {"number", event.number},
             {"text", event.text},
             {"audio", event.audio},
             {"volume", event.volume},
             {"balance", event.balance}});
    }
    return events;
}

/// Adds to `json`, or prints tables if it is null.
void describeRig(const CutoutRig& rig, Json* json) {
    Json lists{{"clips", Json::array()},   {"bones", Json::array()}, {"slots", Json::array()},
               {"markers", Json::array()}, {"pages", Json::array()}, {"skins", Json::array()}};
    Table animations = ClipHeading::table({{"Key poses"}, {"Loops", Align::Left}, {"Events"}, {"Bytes"}});
    for (std::uint32_t i = 0; i < rig.animationCount(); ++i) {
        const CutoutAnimation& animation = rig.animation(i);
        const bool loops = animation.playback() == runtime::Playback::Loop;
        lists["clips"].push_back(headingOf(animation).json({{"key_pose_count", animation.keyPoseCount()},
                                                            {"loops", loops},
                                                            {"bytes", animation.packedBytes()},
                                                            {"events", eventsOf(rig, animation)}}));
        animations.addRow(headingOf(animation).row({std::to_string(animation.keyPoseCount()), loops ? "yes" : "no",
                                                    std::to_string(animation.events().count()),
                                                    std::to_string(animation.packedBytes())}));
    }
    Table bones({{"#"}, {"Bone", Align::Left}, {"Parent", Align::Left}, {"Root", Align::Left}});
    for (std::uint32_t i = 0; i < rig.boneCount(); ++i) {
        const auto& [name, parent, root, tipPx] = rig.bone(i);
        lists["bones"].push_back(
            {{"name", name}, {"parent", parent < 0 ? Json() : Json(boneName(rig, parent))}, {"root", root >= 0}});
        bones.addRow({std::to_string(i), std::string(name), boneName(rig, parent), root >= 0 ? "yes" : ""});
    }
    for (std::uint32_t i = 0; i < rig.slotCount(); ++i)
        lists["slots"].push_back({{"name", rig.slot(i).name}, {"bone", rig.bone(rig.slot(i).bone).name}});
    Table markers({{"Marker", Align::Left}, {"Bone", Align::Left}, {"Kind", Align::Left}});
    for (std::uint32_t i = 0; i < rig.markerCount(); ++i) {
        const std::string bone = boneName(rig, rig.marker(i).bone);
        const char* kind = rig.marker(i).kind == runtime::MarkerKind::Tracking ? "tracking" : "attachment";
        lists["markers"].push_back({{"name", rig.markerName(i)}, {"bone", bone}, {"kind", kind}});
        markers.addRow({std::string(rig.markerName(i)), bone, kind});
    }
    for (std::uint32_t i = 0; i < rig.pageCount(); ++i)
        lists["pages"].push_back(rig.pageName(i));
    Table skins({{"Skin", Align::Left}, {"Worn", Align::Left}});
    for (std::uint32_t i = 0; i < rig.skinCount(); ++i) {
        lists["skins"].push_back({{"name", rig.skinName(i)}, {"worn", rig.isSkinWorn(i)}});
        skins.addRow({std::string(rig.skinName(i)), rig.isSkinWorn(i) ? "yes" : ""});
    }
    lists["max_vertex_count"] = rig.drawLimits().vertices;

    if (json) {
        json->update(lists);
        return;
    }
    std::cout << "Armature " << inQuotes(rig.name()) << ": " << counted(rig.animationCount(), "animation") << ", "
              << counted(rig.boneCount(), "bone") << ", " << counted(rig.slotCount(), "slot") << ", "
              << counted(rig.imageCount(), "image") << " on " << counted(rig.pageCount(), "page")
              << ", drawn with up to " << rig.drawLimits().vertices << " vertices\n";
    for (const auto& [table, rowCount] : {std::pair(&animations, rig.animationCount()),
                                          {&bones, rig.boneCount()},
                                          {&markers, rig.markerCount()},
                                          {&skins, rig.skinCount() > 1 ? rig.skinCount() : 0}}) {
        if (rowCount > 0) {
            std::cout << '\n';
            table->print();
        }
    }
}

void inspect(const LoadedPack& pack, const InspectOptions& options, OutputFormat format) {
    const CutoutRig rig = openCutout(pack, options.file);
    if (format == OutputFormat::Table) {
        std::cout << options.file.string() << ": a 2D rig, " << counted(pack.bytes().size(), "byte") << ", "
                  << rig.memoryBytes() << " once opened\n";
        return describeRig(rig, nullptr);
    }
    Json json{{"file", options.file.string()}, {"kind", "pack"},
              {"content", "cutout"},           {"armature", rig.name()},
              {"bytes", pack.bytes().size()},  {"memory_bytes", rig.memoryBytes()}};
    describeRig(rig, &json);
    print(json);
}

/// By slot: x, y, u and v of each vertex that it draws.
std::vector<Json> verticesOfSlots(const CutoutRig& rig, const runtime::CutoutPose& solved) {
    std::vector<Json> vertices(rig.slotCount(), Json::array());
    cutout::Drawing drawing(rig);
    for (const runtime::CutoutPart& part : drawing.parts(solved.draw(drawing.buffers())))
        for (const auto& [x, y, u, v, colour] : drawing.verticesOf(part))
            vertices[part.slot].push_back({x, y, u, v});
    return vertices;
}

Json poseJson(const CutoutRig& rig, const runtime::CutoutFrame& frame, std::span<const Json> vertices) {
    Json json{{"bones", Json::object()}, {"slots", Json::array()}};
    for (std::uint32_t bone = 0; bone < rig.boneCount(); ++bone)
        json["bones"][std::string(rig.bone(bone).name)] = {{"world", numbersOf(frame.bones[bone])}};
    for (std::uint32_t place = 0; place < rig.slotCount(); ++place) {
        const std::uint16_t slot = frame.drawOrder[place];
        const std::uint16_t image = frame.images[slot];
        json["slots"].push_back({{"name", rig.slot(slot).name},
                                 {"image", image == runtime::noImage ? Json() : Json(rig.image(image).name)},
                                 {"multiply", frame.colours[slot].multiply},
                                 {"add", frame.colours[slot].add},
                                 {"vertices", vertices[slot]}});
    }
    return json;
}

void pose(const LoadedPack& pack, const PoseOptions& options, OutputFormat format) {
    const CutoutRig rig = openCutout(pack, options.pack);
    const auto selected =
        selectAnimations(rig, options.clip ? std::vector{*options.clip} : std::vector<std::string>(), options.pack);
    if (selected.size() > 1)
        throw UsageError("choose an animation with --clip: " + options.pack.string() + " has " + listAnimations(rig));
    const CutoutAnimation& animation = *selected.front();
    const runtime::Playhead playhead = animation.locate(options.seconds, options.playback());
    const double frameNumber = std::lerp(double{animation.keyPoseFrame(playhead.frame)},
                                         double{animation.keyPoseFrame(playhead.frame + 1)}, double{playhead.blend});
    runtime::CutoutPose sampled = cutout::restPoseOf(rig);
    animation.samplePose(playhead, sampled);
    const runtime::CutoutFrame frame = sampled.solve();

    if (format == OutputFormat::Json) {
        Json json{{"clip", animation.name()}, {"time_seconds", options.seconds}, {"frame", frameNumber}};
        json.update(poseJson(rig, frame, verticesOfSlots(rig, sampled)));
        return print(json);
    }
    std::cout << "Animation " << inQuotes(animation.name()) << " at " << shortNumber(options.seconds) << " s, frame "
              << shortNumber(frameNumber) << "\n\n";
    Table table({{"Bone", Align::Left}, {"a"}, {"b"}, {"c"}, {"d"}, {"x (px)"}, {"y (px)"}});
    for (std::uint32_t bone = 0; bone < rig.boneCount(); ++bone) {
        const auto [a, b, c, d, x, y] = frame.bones[bone];
        table.addRow({std::string(rig.bone(bone).name), withDecimals(a, 4), withDecimals(b, 4), withDecimals(c, 4),
                      withDecimals(d, 4), withDecimals(x, 2), withDecimals(y, 2)});
    }
    table.print();
}

void bench(const LoadedPack& pack, const BenchOptions& options, OutputFormat format) {
    using namespace std::chrono_literals;
    const CutoutRig rig = openCutout(pack, options.pack);
    const auto selected = selectAnimations(rig, options.clips, options.pack);
    const auto durationEach = std::clamp<std::chrono::microseconds>(1000ms / std::ssize(selected), 1ms, 250ms);
    Json clips = Json::array();
    Table table = ClipHeading::table({{"Key poses"}, {"ns/pose"}, {"With hierarchy"}});
    cutout::PoseTimes mean;
    for (const CutoutAnimation* animation : selected) {
        const auto [localNs, worldNs] = cutout::timePoses(rig, *animation, durationEach);
        clips.push_back(headingOf(*animation).json({{"ns_per_pose", localNs}, {"ns_per_world_pose", worldNs}}));
        table.addRow(
            headingOf(*animation)
                .row({std::to_string(animation->keyPoseCount()), withDecimals(localNs, 0), withDecimals(worldNs, 0)}));
        mean.localNs += localNs / static_cast<double>(selected.size());
        mean.worldNs += worldNs / static_cast<double>(selected.size());
    }

    if (format == OutputFormat::Json)
        return print({{"file", options.pack.string()},
                      {"bone_count", rig.boneCount()},
                      {"memory_bytes", rig.memoryBytes()},
                      {"ns_per_pose", mean.localNs},
                      {"ns_per_world_pose", mean.worldNs},
                      {"clips", clips}});
    table.print();
    std::cout << "\nMean: " << withDecimals(mean.localNs, 0) << " ns for a pose of " << counted(rig.boneCount(), "bone")
              << " at a random time, and " << withDecimals(mean.worldNs, 0)
              << " ns with the hierarchy, on one thread with a warm cache\n";
}

} // namespace

void inspectCutoutSource(const InspectOptions& options, OutputFormat format) {
    const RigFile source = readRigFile(findSkeletonFile({&options.file, 1}));
    const ImportedArmature& chosen = source.choose(std::nullopt);
    const CutoutRig rig =
        namingFile(source.file, [&] { return cutout::openCutout(cutout::packExactly(chosen.armature)); });
    std::vector<std::string> warnings = chosen.warnings;
    Json armatures = Json::array();
    Table table({{"Armature", Align::Left}, {"Bones"}, {"Slots"}, {"Animations"}, {"", Align::Left}});
    for (const ImportedArmature& each : source.armatures) {
        const cutout::Armature& armature = each.armature;
        armatures.push_back({{"name", armature.name},
                             {"bone_count", armature.bones.size()},
                             {"slot_count", armature.imageSlots.size()},
                             {"clip_count", each.animationCount}});
        table.addRow({armature.name, std::to_string(armature.bones.size()), std::to_string(armature.imageSlots.size()),
                      std::to_string(each.animationCount), &each == &chosen ? "default" : ""});
        if (!each.failure.empty())
            warnings.push_back(each.failure);
    }
    for (const std::string& warning : warnings)
        warn(warning);

    if (format == OutputFormat::Table) {
        std::cout << source.file.string() << ": " << source.editor << ' ' << inQuotes(source.version) << "\n\n";
        table.print();
        std::cout << '\n';
        return describeRig(rig, nullptr);
    }
    Json json{{"file", source.file.string()}, {"kind", "source"},          {"content", "cutout"},
              {"editor", source.editor},      {"version", source.version}, {"armatures", armatures},
              {"armature", rig.name()},       {"warnings", warnings}};
    describeRig(rig, &json);
    print(json);
}

KindCommands cutoutCommands() {
    return {"a 2D rig", makeCutoutBuild, inspectCutoutSource, inspect, nullptr, pose, bench};
}

} // namespace posepress::cli
