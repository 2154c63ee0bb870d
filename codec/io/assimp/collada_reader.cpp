#include "codec/io/assimp/collada_reader.h"

#include "codec/core/error.h"
#include "codec/io/assimp/assimp_scene.h"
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

void startAtFirstKey(SourceClip& clip) {
    double startSeconds = std::numeric_limits<double>::infinity();
    for (const Curve& curve : clip.curves)
        startSeconds = std::min(startSeconds, curve.timesSeconds.front());
    for (Curve& curve : clip.curves) {
        for (double& seconds : curve.timesSeconds)
            seconds -= startSeconds;
        clip.durationSeconds = std::max(clip.durationSeconds, curve.timesSeconds.back());
    }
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
    if (!mentions("<animation_clip"))
        joinClips(scene.clips);
    std::ranges::for_each(scene.clips, startAtFirstKey);

    const bool hasCurvedKeys =
        std::ranges::any_of(std::array{"BEZIER", "HERMITE", "BSPLINE", "CARDINAL", "STEP", "ANGLE"}, mentions);
    if (hasCurvedKeys && std::ranges::any_of(scene.clips, hasSparseKeys))
        scene.warnings.emplace_back("sparse keys are joined by straight lines and shortest turns, whatever their "
                                    "curves; export with baked animation");
    if (hasMorphs || (mentions("<morph") && mentions("<animation")))
        scene.warnings.emplace_back("morph targets are not read from Collada; export as glTF or FBX to keep them");
}

void checkDepth(std::string_view xml) {
    int depth = 0;
    for (std::size_t open = xml.find('<'); open != std::string_view::npos; open = xml.find('<', open + 1)) {
        const std::string_view rest = xml.substr(open + 1);
        if (rest.starts_with("/node"))
            --depth;
        else if (rest.starts_with("node") && !rest.substr(0, rest.find('>')).ends_with('/'))
            checkAssimpDepth(++depth);
    }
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

} // namespace

Scene readCollada(const SourceFile& file) {
    std::string storage;
    const std::string_view xml = decodeText(asText(file.bytes), storage);
    if (xml.find("<COLLADA") == std::string_view::npos)
        throw Error("not a Collada file");
    if (xml.rfind("</COLLADA") == std::string_view::npos)
        throw Error("the file is cut short");

    checkDepth(xml);

    const SourceFile utf8{file.path, asBytes(xml)};
    if (const AssimpScene named(utf8, assimp::Task::ColladaByName); named.hasUniqueNames())
        return toScene(named, xml);
    Scene scene = toScene(AssimpScene(utf8, assimp::Task::ColladaById), xml);
    scene.warnings.emplace_back("some nodes share a name, so bones are named by their IDs");
    return scene;
}

} // namespace posepress
