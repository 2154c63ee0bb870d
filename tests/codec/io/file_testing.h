#pragma once

#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/text.h"

#include <QTemporaryDir>
#include <QTest>

#include <cmath>
#include <fstream>

/// What the tests of importers, the command line and the samples share.
namespace posepress::testing {

class ScratchFolder {
public:
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
        return std::filesystem::canonical(folder_.path().toStdString()) / name;
    }

    std::filesystem::path write(const std::string& name, std::string_view contents) const {
        std::filesystem::path file = *this / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << contents;
        return file;
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        return std::string(asText(readFile(*this / name)));
    }

private:
    QTemporaryDir folder_;
};

inline Asset importText(const std::string& fileName, std::string_view contents,
                        std::optional<double> metresPerUnit = std::nullopt) {
    return importAsset(ScratchFolder().write(fileName, contents), metresPerUnit);
}

/// Every occurrence is replaced, and there must be one.
inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string_view::npos)
        throw std::logic_error("the test's text has no " + std::string(from));
    return QByteArray(text.data(), std::ssize(text)).replace(QByteArrayView(from), QByteArrayView(to)).toStdString();
}

template <typename Action>
std::string errorOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

/// `part` if the text contains it, and otherwise the text, so that a failed comparison shows both.
inline std::string partOrWhole(std::string_view text, std::string_view part) {
    return std::string(text.find(part) == std::string_view::npos ? text : part);
}

inline std::string importError(const std::string& fileName, std::string_view contents) {
    return errorOf([&] { importText(fileName, contents); });
}

inline QStringList boneNames(const Rig& rig) {
    QStringList names;
    for (const Bone& bone : rig.bones)
        names << QString::fromStdString(bone.name);
    return names;
}

inline Matrix worldOf(const Rig& rig, std::span<const Transform> pose, std::size_t bone) {
    const Matrix local = runtime::toMatrix(pose[bone]);
    const int parent = rig.bones[bone].parent;
    return parent == noParent ? local : runtime::multiply(worldOf(rig, pose, static_cast<std::size_t>(parent)), local);
}

inline Vec3 transformed(const Matrix& matrix, const Vec3& point) {
    const Matrix moved = runtime::multiply(matrix, runtime::toMatrix({{}, point}));
    return {moved.m[12], moved.m[13], moved.m[14]};
}

/// Where a point in a bone's space is at a frame.
inline Vec3 positionOf(const Rig& rig, const Clip& clip, const char* bone, std::size_t frame, const Vec3& point = {}) {
    const qsizetype index = boneNames(rig).indexOf(bone);
    if (index < 0 || frame >= clip.frameCount)
        throw std::logic_error(std::string("no such bone or frame: ") + bone);
    return transformed(worldOf(rig, clip.pose(frame), static_cast<std::size_t>(index)), point);
}

/// The same for an asset's first clip.
inline Vec3 positionOf(const Asset& asset, const char* bone, std::size_t frame, const Vec3& point = {}) {
    return positionOf(asset.rig, resample(asset.rig, asset.clips.at(0)), bone, frame, point);
}

inline Vec3 skinnedPosition(const Asset& asset, std::span<const Transform> pose, const Vertex& vertex) {
    Vec3 sum;
    for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
        const SkinJoint& joint = asset.mesh.joints.at(vertex.joints[i]);
        const Vec3 p =
            transformed(worldOf(asset.rig, pose, joint.bone), transformed(joint.inverseBind, vertex.position));
        const float weight = vertex.weights[i];
        sum = {sum.x + weight * p.x, sum.y + weight * p.y, sum.z + weight * p.z};
    }
    return sum;
}

/// Where a vertex is at a frame of the asset's first clip, without morphs.
inline Vec3 vertexAt(const Asset& asset, std::size_t vertex, std::size_t frame) {
    return skinnedPosition(asset, resample(asset.rig, asset.clips.at(0)).pose(frame), asset.mesh.vertices.at(vertex));
}

inline double distance(const Vec3& a, const Vec3& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

} // namespace posepress::testing

#define VERIFY_CONTAINS(text, part) QCOMPARE(posepress::testing::partOrWhole(text, part), std::string(part))

/// To a hundredth of a millimetre.
#define VERIFY_AT(position, atX, atY, atZ)                                                                             \
    do {                                                                                                               \
        const posepress::Vec3 found = (position);                                                                      \
        QVERIFY2(std::hypot(found.x - (atX), found.y - (atY), found.z - (atZ)) < 1e-5,                                 \
                 qPrintable(QString("it is at %1, %2, %3").arg(found.x).arg(found.y).arg(found.z)));                   \
    } while (false)
