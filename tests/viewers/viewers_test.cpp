#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"
#include "viewers/character_model.h"
#include "viewers/opengl_support.h"
#include "viewers/picking.h"
#include "viewers/pose_view.h"
#include "viewers/vector_math.h"

#include <QTest>

using namespace posepress;

namespace {

/// A square of one metre on the last of `boneCount` bones, with a morph target that doubles its width.
std::shared_ptr<const CharacterModel> square(std::size_t boneCount) {
    auto asset = std::make_shared<Asset>();
    asset->rig = testing::chain(std::vector<float>(boneCount, 0));
    asset->rig.morphs.push_back({"wide"});
    for (std::size_t bone = 0; bone < boneCount; ++bone)
        asset->mesh.joints.push_back({bone, {}});
    for (const Vec3 corner : {Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{1, 1, 0}, Vec3{0, 1, 0}})
        asset->mesh.vertices.push_back({corner, {0, 0, 1}, {static_cast<std::uint16_t>(boneCount - 1)}, {1}});
    asset->mesh.indices = {0, 1, 2, 0, 2, 3};
    asset->mesh.morphOffsets = {{{1, {1, 0, 0}, {}}, {2, {1, 0, 0}, {}}}};
    return std::make_shared<const CharacterModel>(std::shared_ptr<const Rig>(asset, &asset->rig),
                                                  std::shared_ptr<const Mesh>(asset, &asset->mesh));
}

Pose restPose(std::size_t boneCount, float morphWeight, float heat) {
    return {
        std::vector<Matrix>(boneCount), {morphWeight}, std::vector<Heat>(boneCount + 1, {{heat, 0, 1 - heat}, heat})};
}

struct PixelCounts {
    int red = 0;
    int blue = 0;
};

/// Of the next frame drawn.
PixelCounts countPixels(PoseView& view) {
    const QObject context;
    QImage frame;
    view.capture(&context, [&](const QImage& image) { frame = image; });
    PixelCounts counts;
    if (!QTest::qWaitFor([&] { return !frame.isNull(); }))
        return counts;
    for (int y = 0; y < frame.height(); ++y) {
        for (int x = 0; x < frame.width(); ++x) {
            const QRgb pixel = frame.pixel(x, y);
            counts.red += qRed(pixel) > qBlue(pixel) + 80;
            counts.blue += qBlue(pixel) > qRed(pixel) + 80;
        }
    }
    return counts;
}

bool isInView(const OrbitCamera& camera, const QVector3D& point) {
    QMatrix4x4 view;
    view.lookAt(camera.eye(), camera.target(), {0, 1, 0});
    const QVector3D projected = (camera.projection() * view).map(point);
    return std::abs(projected.x()) <= 1 && std::abs(projected.y()) <= 1 && std::abs(projected.z()) <= 1;
}

} // namespace

class ViewersTest : public QObject {
    Q_OBJECT

private slots:
    void framingFitsAnySizeInAnyPane() {
        for (const float size : {0.0F, 0.001F, 1.8F, 150.0F}) {
            const std::vector<QVector3D> points{QVector3D(-1, 0, 2) * size, QVector3D(1, 3, 0) * size,
                                                QVector3D(0.5F, 1, -2) * size};
            OrbitCamera camera;
            camera.frame(points);
            for (const float aspect : {0.3F, 1.0F, 3.0F}) {
                camera.setAspect(aspect);
                for (const QVector3D& point : points)
                    QVERIFY(isInView(camera, point));
            }
        }
    }

    void orbitingKeepsTheTargetAndStopsAtThePoles() {
        OrbitCamera camera;
        const float distance = camera.distanceMetres();
        camera.orbit({0.3, 100});
        QCOMPARE(camera.target(), QVector3D());
        QCOMPARE(camera.eye().length(), distance);
        QVERIFY(camera.eye().y() > 0.99F * distance && camera.eye().y() < distance);
        QVERIFY(!camera.isAdjusted());
        camera.zoom(1);
        QVERIFY(camera.distanceMetres() < distance && camera.isAdjusted());
    }

    void aLinkRunsFromItsBoneToTheChild() {
        const Rig rig = testing::chain({0, 2});
        const std::vector<Matrix> world{runtime::toMatrix({{}, {1, 1, 1}}), runtime::toMatrix({{}, {3, 1, 1}})};
        const BoneShape link = boneShapes(rig).back();
        QCOMPARE(link.kind, BoneShape::Kind::LinkToChild);

        const Matrix placed = placeBoneShape(link, rig, world, 0.1F);
        QCOMPARE(mapPoint(placed, {0, 0, 0}), QVector3D(1, 1, 1));
        QCOMPARE(mapPoint(placed, {0, 1, 0}), QVector3D(3, 1, 1));
        QCOMPARE(columnOf(placed, 0).length(), 0.1F);
    }

    void theOutlineFollowsBonesAndMorphs() {
        Pose pose = restPose(1, 0.5F, 0);
        pose.world[0] = runtime::toMatrix({{}, {0, 0, 7}});
        QCOMPARE(square(1)->outline(pose).at(2), QVector3D(1.5F, 1, 7));
    }

    void aRayPicksTheSkinAsItIsPosed() {
        const auto model = square(3);
        const Ray besideTheSquare{{1.5F, 0.4F, 5}, {0, 0, -1}};
        QVERIFY(!pickOnSkin(*model, restPose(3, 0, 0), besideTheSquare));
        QCOMPARE(pickOnSkin(*model, restPose(3, 1, 0), besideTheSquare), 2U);
        QVERIFY(!pickOnSkin(*model, restPose(3, 1, 0), {besideTheSquare.origin, {0, 0, 1}}));
    }

    void aLinkPicksItsOwnerAndAJointItself() {
        const CharacterModel model(std::make_shared<Rig>(testing::chain({0, 2})), std::make_shared<Mesh>());
        const Pose pose{{Matrix{}, runtime::toMatrix({{}, {2, 0, 0}})}, {}, {}};
        const auto pickAt = [&](float x, float y) { return pickOnBones(model, pose, {{x, y, 10}, {0, 0, -1}}, 0.01F); };
        QCOMPARE(pickAt(1.5F, 0.05F), 0U);
        QCOMPARE(pickAt(1.98F, 0), 1U);
        QVERIFY(!pickAt(1.5F, 0.2F));
    }

    void eachPaneHasItsOwnHeatAndMorphs_data() {
        QTest::addColumn<int>("bones");
        QTest::newRow("one bone") << 1;
        QTest::newRow("as many bones as a rig may have") << 4096;
    }

    void eachPaneHasItsOwnHeatAndMorphs() {
        if (const auto problem = findOpenGlProblem())
            SKIP_FOR_LACK_OF("display", qPrintable(*problem));
        QFETCH(int, bones);
        const auto boneCount = static_cast<std::size_t>(bones);
        const std::vector<Pose> poses{restPose(boneCount, 0, 0), restPose(boneCount, 1, 1)};
        PoseView view(2);
        view.resize(400, 200);
        view.setCharacter(square(boneCount));
        view.setPictures({{poses.front()}, {poses.back()}});
        view.frame(poses);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(view.surface()));

        PixelCounts counts;
        QTRY_VERIFY_WITH_TIMEOUT((counts = countPixels(view)).blue > 1000 && counts.red > 1000, 30'000);
        // Twice as wide, less what perspective takes from the far end.
        QVERIFY(counts.red > counts.blue * 3 / 2 && counts.red < counts.blue * 5 / 2);

        view.setPictures({PanePicture{poses.back()}});
        QTRY_VERIFY_WITH_TIMEOUT((counts = countPixels(view)).blue == 0 && counts.red > 1000, 30'000);
    }
};

QTEST_MAIN(ViewersTest)
#include "viewers_test.moc"
