#include "codec/io/scene/readers.h"

#include "codec/clip/input_limits.h"
#include "codec/clip/resample.h"
#include "codec/io/bvh/bvh_scanner.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace posepress {
namespace {

/// The columns of the motion table that make up one track, in the order in which the file lists them.
struct TrackColumns {
    struct Column {
        std::size_t index;
        std::size_t axis;
    };

    Track track;
    std::vector<Column> columns;
};

struct Hierarchy {
    std::vector<SceneNode> nodes;
    std::vector<TrackColumns> tracks;
    std::size_t columnCount = 0;
};

Vec3 readOffset(BvhScanner& scanner) {
    scanner.expect("OFFSET");
    const auto component = [&] { return static_cast<float>(scanner.number()); };
    return {component(), component(), component()};
}

struct AxisChannel {
    Channel channel;
    std::size_t axis;
};

AxisChannel readChannelName(BvhScanner& scanner) {
    constexpr std::array<std::pair<Channel, std::string_view>, 3> kinds{
        {{Channel::Rotation, "rotation"}, {Channel::Translation, "position"}, {Channel::Scale, "scale"}}};
    for (const auto& [channel, suffix] : kinds)
        for (std::size_t axis = 0; axis < 3; ++axis)
            if (scanner.accept("xyz"[axis] + std::string(suffix)))
                return {channel, axis};
    scanner.failExpecting("a channel such as 'Xrotation'");
}

void readChannels(BvhScanner& scanner, Hierarchy& hierarchy) {
    std::vector<TrackColumns> tracks;
    for (std::size_t left = scanner.count(); left > 0; --left) {
        const AxisChannel name = readChannelName(scanner);
        const Track track{name.channel, hierarchy.nodes.size() - 1};
        auto found = std::ranges::find(tracks, track, &TrackColumns::track);
        if (found == tracks.end())
            found = tracks.insert(found, {track, {}});
        // Turns about one axis can follow each other, as in Z, X, Z. Two positions on one axis mean nothing.
        if (name.channel != Channel::Rotation &&
            std::ranges::count(found->columns, name.axis, &TrackColumns::Column::axis) > 0)
            scanner.fail("a channel is listed twice");
        found->columns.push_back({hierarchy.columnCount++, name.axis});
    }
    hierarchy.tracks.insert(hierarchy.tracks.end(), tracks.begin(), tracks.end());
}

/// Reads a joint up to its first child, and returns its index.
int openJoint(BvhScanner& scanner, Hierarchy& hierarchy, int parent) {
    if (hierarchy.nodes.size() == limits::bones)
        scanner.fail("there are more joints than the limit of " + std::to_string(limits::bones));
    hierarchy.nodes.push_back({std::string(scanner.name()), parent, NodeRole::Joint});
    scanner.expect("{");
    const bool channelsComeFirst = scanner.accept("CHANNELS");
    if (channelsComeFirst)
        readChannels(scanner, hierarchy);
    hierarchy.nodes.back().rest.translation = readOffset(scanner);
    if (!channelsComeFirst && scanner.accept("CHANNELS"))
        readChannels(scanner, hierarchy);
    return static_cast<int>(hierarchy.nodes.size() - 1);
}

Vec3 readEndSite(BvhScanner& scanner) {
    scanner.name(); // "Site", and whatever some exporters add to it.
    scanner.expect("{");
    const Vec3 offset = readOffset(scanner);
    scanner.expect("}");
    return offset;
}

Hierarchy readHierarchy(BvhScanner& scanner) {
    Hierarchy hierarchy;
    scanner.expect("HIERARCHY");
    scanner.expect("ROOT");
    do {
        for (int open = openJoint(scanner, hierarchy, noParent); open != noParent;) {
            const auto index = static_cast<std::size_t>(open);
            if (scanner.accept("JOINT"))
                open = openJoint(scanner, hierarchy, open);
            else if (scanner.accept("End") || scanner.accept("EndSite"))
                hierarchy.nodes[index].tip = readEndSite(scanner);
            else if (scanner.accept("}"))
                open = hierarchy.nodes[index].parent;
            else
                scanner.failExpecting("'JOINT', 'End Site' or '}'");
        }
    } while (scanner.accept("ROOT"));
    return hierarchy;
}

/// Each turn is about an axis that the turns before it have moved.
void appendRotation(const TrackColumns& track, std::span<const double> row, std::vector<float>& values) {
    std::array<double, 4> q{0, 0, 0, 1};
    for (const auto& [index, axis] : track.columns) {
        const double halfAngle = row[index] * (std::numbers::pi / 360);
        const double sine = std::sin(halfAngle);
        const double cosine = std::cos(halfAngle);
        const std::size_t second = (axis + 1) % 3;
        const std::size_t third = (axis + 2) % 3;
        const std::array<double, 4> before = q;
        q[axis] = before[axis] * cosine + before[3] * sine;
        q[second] = before[second] * cosine + before[third] * sine;
        q[third] = before[third] * cosine - before[second] * sine;
        q[3] = before[3] * cosine - before[axis] * sine;
    }
    for (const double component : q)
        values.push_back(static_cast<float>(component));
}

/// A column replaces that component of the rest value.
void appendVector(const TrackColumns& track, const Vec3& rest, std::span<const double> row,
                  std::vector<float>& values) {
    std::array<float, 3> vector{rest.x, rest.y, rest.z};
    for (const auto& [index, axis] : track.columns)
        vector[axis] = static_cast<float>(row[index]);
    values.insert(values.end(), vector.begin(), vector.end());
}

void appendFrame(const Hierarchy& hierarchy, std::span<const double> row, std::vector<Curve>& curves) {
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const TrackColumns& track = hierarchy.tracks[i];
        const Transform& rest = hierarchy.nodes[track.track.target].rest;
        if (track.track.channel == Channel::Rotation)
            appendRotation(track, row, curves[i].values);
        else
            appendVector(track, track.track.channel == Channel::Scale ? rest.scale : rest.translation, row,
                         curves[i].values);
    }
}

/// Some exporters state the number of the last frame. So one row more is read too, and counted.
std::vector<Curve> readFrames(BvhScanner& scanner, const Hierarchy& hierarchy, std::size_t& frameCount) {
    // A number takes two bytes at least, which bounds the memory for a file that only claims to be long.
    const std::size_t possibleFrames = std::min(frameCount, scanner.remainingBytes() / (2 * hierarchy.columnCount) + 1);
    std::vector<Curve> curves(hierarchy.tracks.size());
    for (std::size_t i = 0; i < curves.size(); ++i) {
        curves[i].track = hierarchy.tracks[i].track;
        curves[i].values.reserve(possibleFrames * componentCount(curves[i].track.channel));
    }

    const std::size_t statedCount = frameCount;
    std::vector<double> row(hierarchy.columnCount);
    for (std::size_t frame = 0; frame < frameCount; ++frame) {
        if (scanner.atEnd())
            scanner.fail("the file is cut short after " + std::to_string(frame) + " of " +
                         counted(frameCount, "frame"));
        if (const std::size_t found = scanner.row(row); found != row.size()) {
            const bool isCutShort = found < row.size() && scanner.remainingBytes() == 0;
            scanner.fail((isCutShort ? "the file is cut short: " : "") + ("the row has " + counted(found, "number")) +
                         ", but the joints have " + counted(row.size(), "channel"));
        }
        appendFrame(hierarchy, row, curves);
        if (frame + 1 == statedCount && scanner.remainingRows() == 1)
            ++frameCount;
    }
    return curves;
}

std::optional<SourceClip> readMotion(BvhScanner& scanner, const Hierarchy& hierarchy,
                                     std::vector<std::string>& warnings) {
    scanner.expect("MOTION");
    scanner.expect("Frames");
    scanner.accept(":");
    const std::size_t statedCount = scanner.count();
    std::size_t frameCount = statedCount;
    if (frameCount > limits::frames)
        scanner.fail(counted(frameCount, "frame") + " are more than the limit of " + std::to_string(limits::frames));
    scanner.expect("Frame");
    scanner.expect("Time");
    scanner.accept(":");
    double frameSeconds = scanner.number();
    if (frameCount == 0 && hierarchy.columnCount > 0 && scanner.remainingRows() == 1)
        frameCount = 1;
    // A single pose has no use for a rate, and some exporters give it none.
    if (frameCount == 1 && frameSeconds == 0)
        frameSeconds = 1.0 / 30;

    std::optional<SourceClip> clip;
    if (frameCount > 0 && hierarchy.columnCount > 0) {
        if (frameSeconds < 1 / limits::maxFps || frameSeconds > 1 / limits::minFps)
            scanner.fail("the frame time must be from " + shortNumber(1 / limits::maxFps) + " to " +
                         shortNumber(1 / limits::minFps) + " s, but is " + shortNumber(frameSeconds));
        const double fps = snapFrameRate(1 / frameSeconds);
        std::vector<Curve> curves = readFrames(scanner, hierarchy, frameCount);
        clip = {"", static_cast<double>(frameCount - 1) / fps, fps, std::move(curves)};

        std::vector<double> times(frameCount);
        for (std::size_t frame = 0; frame < frameCount; ++frame)
            times[frame] = static_cast<double>(frame) / fps;
        for (Curve& curve : clip->curves)
            curve.timesSeconds = times;
    }
    if (!scanner.atEnd())
        scanner.fail("there are more rows than the " + counted(frameCount, "frame") +
                     " that 'Frames:' states; to keep them all, make that " +
                     std::to_string(frameCount + scanner.remainingRows()));
    if (frameCount != statedCount)
        warnings.push_back("it has one row more than the " + counted(statedCount, "frame") +
                           " that 'Frames:' states; every row is read");
    return clip;
}

/// Positions replace offsets. An exporter that means them to be added leaves zeros, and the skeleton then collapses.
void warnOfCollapsedJoints(Scene& scene) {
    const auto isZero = [](float value) { return value == 0; };
    std::vector<const SceneNode*> collapsed;
    for (const Curve& curve : scene.clips.front().curves) {
        const SceneNode& joint = scene.nodes[curve.track.target];
        const Vec3& offset = joint.rest.translation;
        if (curve.track.channel == Channel::Translation && joint.parent != noParent &&
            std::hypot(offset.x, offset.y, offset.z) > 1e-3F && std::ranges::all_of(curve.values, isZero))
            collapsed.push_back(&joint);
    }
    if (!collapsed.empty())
        scene.warnings.push_back("the position channels of " + counted(collapsed.size(), "joint") + ", such as " +
                                 inQuotes(collapsed.front()->name) +
                                 ", are always 0 and replace its offset, which puts it on its parent; if that is not "
                                 "meant, export with positions on the root only");
}

} // namespace

Scene readBvh(const SourceFile& file) {
    std::string storage;
    BvhScanner scanner(decodeText(asText(file.bytes), storage));
    Hierarchy hierarchy = readHierarchy(scanner);

    Scene scene;
    if (std::optional<SourceClip> clip = readMotion(scanner, hierarchy, scene.warnings))
        scene.clips.push_back(std::move(*clip));
    scene.nodes = std::move(hierarchy.nodes);
    if (!scene.clips.empty())
        warnOfCollapsedJoints(scene);
    scene.unitOrigin = UnitOrigin::Guessed;
    return scene;
}

} // namespace posepress
