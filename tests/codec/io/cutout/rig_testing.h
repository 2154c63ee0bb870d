#pragma once

#include "codec/cutout/compress.h"
#include "codec/cutout/drawing.h"
#include "tests/codec/cutout/pose_checks.h"

#include <QPointF>

namespace posepress::testing {

/// The tests write JSON with single quotes.
inline std::string doubleQuoted(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

/// An armature's raw pack, at some time of its first animation.
class PlayedRig {
public:
    explicit PlayedRig(const cutout::Armature& armature)
        : rig(cutout::openCutout(packExactly(armature))), pose(cutout::restPoseOf(rig)) {}

    PlayedRig& at(double seconds) {
        rig.animation(0).samplePose(rig.animation(0).locate(seconds), pose);
        return *this;
    }

    runtime::Matrix2 bone(std::string_view name) { return pose.solve().bones[rig.findBone(name)]; }

    /// Where a point of a bone's space is.
    QPointF pointOf(std::string_view name, float x = 0, float y = 0) {
        const runtime::Matrix2 placed = multiply2(bone(name), {1, 0, 0, 1, x, y});
        return {placed.x, placed.y};
    }

    /// Of all parts, from back to front.
    std::vector<runtime::CutoutVertex> vertices() {
        pose.solve();
        cutout::Drawing drawing(rig);
        std::vector<runtime::CutoutVertex> all;
        for (const runtime::CutoutPart& part : drawing.parts(pose.draw(drawing.buffers())))
            std::ranges::copy(drawing.verticesOf(part), std::back_inserter(all));
        return all;
    }

    QPointF vertex(std::size_t index) { return {vertices().at(index).x, vertices().at(index).y}; }
    QPointF pixel(std::size_t index) { return {vertices().at(index).u, vertices().at(index).v}; }

    std::string_view imageOf(std::size_t slot) {
        return pose.images()[slot] == runtime::noImage ? "" : rig.image(pose.images()[slot]).name;
    }

    runtime::CutoutRig rig;
    runtime::CutoutPose pose;
};

} // namespace posepress::testing

#define VERIFY_POINT(point, wantedX, wantedY)                                                                          \
    do {                                                                                                               \
        const QPointF found = (point);                                                                                 \
        QVERIFY2(std::hypot(found.x() - (wantedX), found.y() - (wantedY)) < 0.02,                                      \
                 qPrintable(QString(#point " is %1, %2").arg(found.x()).arg(found.y())));                              \
    } while (false)
