#include "codec/io/scene/readers.h"

#include "codec/core/error.h"
#include "codec/io/assimp/assimp_scene.h"
#include "codec/io/assimp/collada_document.h"
#include "codec/io/files.h"
#include "codec/io/scene/space.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace posepress {
namespace {

void readSpace(const Matrix& space, Scene& scene) {
    const float* m = space.m;
    const float unit = std::hypot(m[0], m[4], m[8]);
    // Through text, so that the float nearest to 0.01 becomes 0.01 again.
    scene.metresPerUnit = parseNumber(shortNumber(unit)).value_or(0);
    const auto axis = [&](unsigned row) { return Vec3{m[row] / unit, m[4 + row] / unit, m[8 + row] / unit}; };
    scene.axes = {axis(0), axis(1), axis(2)};
}

SourceClip readClip(const AssimpScene& imported, const assimp::Animation& animation) {
    SourceClip clip{animation.name, 0, unstatedFps, {}};
    for (const assimp::Keys& keys : animation.tracks)
        clip.curves.push_back(
            {{keys.channel, imported.findNode(keys.node)}, Interpolation::Linear, keys.timesSeconds, keys.values});
    return clip;
}

/// Without <animation_clip> elements, all of a file's animations play together, and their names are not a clip's.
/// Assimp joins only those of equal length. They stay apart if they compete for a node.
void joinClips(std::vector<SourceClip>& clips) {
    SourceClip joined{"", 0, unstatedFps, {}};
    std::set<std::pair<Channel, std::size_t>> tracks;
    for (const SourceClip& clip : clips) {
        for (const Curve& curve : clip.curves) {
            if (!tracks.emplace(curve.track.channel, curve.track.target).second)
                return;
            joined.curves.push_back(curve);
        }
    }
    if (!clips.empty())
        clips = {joined};
}

struct TimeRange {
    double startSeconds = 0;
    double endSeconds = 0;
};

/// An <animation_clip> element. Its range is empty if it states none.
struct ListedClip {
    std::string name;
    TimeRange range;
};

std::vector<ListedClip> readListedClips(const ColladaDocument& document) {
    std::vector<ListedClip> clips;
    for (const pugi::xml_node clip : document.root().child("library_animation_clips").children("animation_clip")) {
        const auto seconds = [&](const char* name) { return parseNumber(clip.attribute(name).value()).value_or(0); };
        clips.push_back({storedName(clip.attribute(clip.attribute("name") ? "name" : "id").value()),
                         {seconds("start"), seconds("end")}});
    }
    return clips;
}

/// Assimp gives a clip all the keys of its animations, although clips are often parts of one long timeline.
void cutToRange(SourceClip& clip, const TimeRange& stated) {
    TimeRange range{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    for (const Curve& curve : clip.curves) {
        range.startSeconds = std::min(range.startSeconds, curve.timesSeconds.front());
        range.endSeconds = std::max(range.endSeconds, curve.timesSeconds.back());
    }
    // A range beside all of the keys is on another timeline than they are.
    if (stated.startSeconds < std::min(stated.endSeconds, range.endSeconds) && stated.endSeconds > range.startSeconds)
        range = stated;
    for (Curve& curve : clip.curves)
        for (double& seconds : curve.timesSeconds)
            seconds -= range.startSeconds;
    clip.durationSeconds = range.endSeconds - range.startSeconds;
}

/// Assimp gives a clip again after each animation that it lists, so the last of a name is the whole. Returns false
/// unless each listed clip is there.
bool keepListedClips(std::vector<SourceClip>& clips, std::span<const ListedClip> listed) {
    std::map<std::string, SourceClip> lastOfName;
    for (SourceClip& clip : clips) {
        SourceClip& last = lastOfName[storedName(clip.name)];
        last = std::move(clip);
    }
    clips.clear();
    for (const auto& [name, range] : listed) {
        auto found = lastOfName.extract(name);
        if (!found)
            return false;
        cutToRange(clips.emplace_back(std::move(found.mapped())), range);
    }
    return true;
}

/// Whether a track changes between two keys that are further apart than the frames of any baked clip.
bool hasSparseKeys(const SourceClip& clip) {
    constexpr double longestFrameSeconds = 0.05;
    return std::ranges::any_of(clip.curves, [](const Curve& curve) {
        const std::size_t width = componentCount(curve.track.channel);
        for (std::size_t i = width; i < curve.values.size(); ++i)
            if (curve.timesSeconds[i / width] - curve.timesSeconds[i / width - 1] > longestFrameSeconds &&
                std::abs(curve.values[i] - curve.values[i - width]) > 1e-5F)
                return true;
        return false;
    });
}

/// Assimp keeps no trace of these elements, so they are looked for in the text.
void readClips(const AssimpScene& imported, std::string_view xml, Scene& scene) {
    const auto mentions = [&](std::string_view text) { return xml.find(text) != std::string_view::npos; };
    bool hasMorphs = false;
    for (const assimp::Animation& animation : imported.model().animations) {
        hasMorphs = hasMorphs || animation.morphTrackCount > 0;
        if (SourceClip clip = readClip(imported, animation); !clip.curves.empty())
            scene.clips.push_back(std::move(clip));
    }

    const bool hasCurvedKeys =
        std::ranges::any_of(std::array{"BEZIER", "HERMITE", "BSPLINE", "CARDINAL", "STEP", "ANGLE"}, mentions);
    if (hasCurvedKeys && std::ranges::any_of(scene.clips, hasSparseKeys))
        scene.warnings.emplace_back("sparse keys are joined by straight lines and shortest turns, whatever their "
                                    "curves; export with baked animation");
    if (hasMorphs || (mentions("<morph") && mentions("<animation")))
        scene.warnings.emplace_back("morph targets are not read from Collada; export as glTF or FBX to keep them");
}

Scene toScene(const AssimpScene& imported, std::string_view xml) {
    Scene scene;
    readSpace(imported.model().space, scene);
    for (const auto& [name, parent, matrix, meshes] : imported.model().nodes)
        scene.nodes.push_back({name, parent, meshes.empty() ? NodeRole::Empty : NodeRole::Geometry,
                               restFromMatrix(matrix, name, scene.warnings)});
    readClips(imported, xml, scene);
    scene.parts = imported.meshParts({});
    return scene;
}

Scene readThroughAssimp(const std::filesystem::path& path, std::string_view xml) {
    const SourceFile file{path, asBytes(xml)};
    if (const AssimpScene named(file, assimp::Task::ColladaByName); named.hasUniqueNames())
        return toScene(named, xml);
    Scene scene = toScene(AssimpScene(file, assimp::Task::ColladaById), xml);
    scene.warnings.emplace_back("some nodes share a name, so bones are named by their IDs");
    return scene;
}

std::optional<Scene> readWithListedClips(const std::filesystem::path& path, const ColladaDocument& document,
                                         std::span<const ListedClip> listed) {
    try {
        Scene scene = readThroughAssimp(path, document.textWithClipsAsLibraries());
        return keepListedClips(scene.clips, listed) ? std::optional(std::move(scene)) : std::nullopt;
    } catch (const Error&) {
        // The plain reading that follows reports it, unless the clips were the cause.
        return std::nullopt;
    }
}

} // namespace

Scene readCollada(const SourceFile& file) {
    const ColladaDocument document(file.bytes);
    const std::vector<ListedClip> listed = readListedClips(document);
    if (std::optional<Scene> scene = listed.empty() ? std::nullopt : readWithListedClips(file.path, document, listed))
        return std::move(*scene);

    Scene scene = readThroughAssimp(file.path, document.text());
    if (listed.empty())
        joinClips(scene.clips);
    else if (!scene.clips.empty())
        scene.warnings.emplace_back("its list of clips cannot be followed, so its animations are grouped by their "
                                    "length; export as glTF or FBX to keep the clips");
    for (SourceClip& clip : scene.clips)
        cutToRange(clip, {});
    return scene;
}

} // namespace posepress
