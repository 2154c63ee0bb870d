#include "codec/analysis/worst_vertex.h"
#include "tests/app/studio/clips/project_driver.h"
#include "tests/app/studio/view_checks.h"
#include "tests/codec/io/painted_files.h"
#include "viewers/pose_view.h"
#include "widgets/pane_caption.h"

#include <QAction>
#include <QCheckBox>
#include <QListWidget>
#include <QMenu>
#include <QStatusBar>
#include <QTest>

using namespace posepress;
using namespace posepress::testing;

namespace {

using ColourTest = bool (*)(QRgb);

bool isRed(QRgb pixel) {
    return qRed(pixel) > 2 * std::max(qGreen(pixel), qBlue(pixel)) + 30;
}
bool isGreen(QRgb pixel) {
    return qGreen(pixel) > 2 * std::max(qRed(pixel), qBlue(pixel)) + 30;
}
bool isBlue(QRgb pixel) {
    return qBlue(pixel) > 2 * std::max(qRed(pixel), qGreen(pixel)) + 30;
}
bool isPurple(QRgb pixel) {
    return std::min(qRed(pixel), qBlue(pixel)) > 2 * qGreen(pixel) + 30;
}
/// The ground and its grid are darker.
bool isBright(QRgb pixel) {
    return std::max({qRed(pixel), qGreen(pixel), qBlue(pixel)}) > 105;
}

struct Patch {
    int pixelCount = 0;
    QRect bounds;
};

Patch patchOf(const QImage& image, ColourTest isWanted) {
    Patch patch;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (isWanted(image.pixel(x, y)))
                patch = {patch.pixelCount + 1, patch.bounds | QRect(x, y, 1, 1)};
        }
    }
    return patch;
}

} // namespace

/// What the panes show of a character.
class CharacterTest : public QObject {
    Q_OBJECT

    std::optional<ProjectDriver> studio_;

    /// Its body is red, and on the right has this colour.
    void openGuard(QRgb right = 0xffff0000, const std::string& gltf = guardGltf()) const {
        std::ignore = studio_->write("paint.png", QByteArray::fromStdString(pngOf(0xffff0000, right)));
        studio_->open({studio_->write("guard.gltf", QByteArray::fromStdString(gltf))});
    }
    [[nodiscard]] int pixels(ColourTest isWanted, PaneIndex pane = OriginalPane) const {
        return patchOf(studio_->panes().at(pane), isWanted).pixelCount;
    }
    void tick(const QString& mesh) const {
        studio_->showPanel("meshes");
        auto& list = studio_->find<QListWidget>("meshList");
        const QRect row = list.visualItemRect(list.findItems(mesh, Qt::MatchExactly).at(0));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, {row.left() + 8, row.center().y()});
        QCoreApplication::processEvents();
        studio_->settle();
    }
    [[nodiscard]] double quantizedErrorMm() const {
        return studio_->result(Codec::Quantized).compressed.figures.seenErrorMm;
    }
    [[nodiscard]] PoseView& view() const { return studio_->find<PoseView>(); }

private slots:
    void init() {
        SKIP_WITHOUT_OPENGL();
        studio_.emplace();
    }
    void cleanup() { studio_.reset(); }

    void shadingIsTexturedHeatOrBoth() {
        openGuard();
        QVERIFY(pixels(isRed) > 1000 && pixels(isGreen) > 20 && pixels(isBlue) > 500);
        const QImage both = studio_->panes().at(AdaptivePane);
        studio_->press(Qt::Key_C);
        const QImage textured = studio_->panes().at(AdaptivePane);
        QVERIFY(pixels(isRed, AdaptivePane) > 1000);
        studio_->press(Qt::Key_C);
        studio_->press(Qt::Key_S);
        const QImage heat = studio_->panes().at(AdaptivePane);
        QCOMPARE(pixels(isRed) + pixels(isRed, AdaptivePane), 0);
        QVERIFY(changedShare(both, textured) > 0.05 && changedShare(both, heat) > 0.05);
    }

    void alphaCutsHolesOrBlends() {
        const auto with = [](const std::string& mode) {
            return guardGltf(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"alphaMode":)" + ('"' + mode) +
                             '"' + '}');
        };
        openGuard(0x70ff0000, with("OPAQUE"));
        const int whole = pixels(isRed);
        QVERIFY(pixels(isPurple) < whole / 10);
        openGuard(0x70ff0000, with("MASK"));
        QVERIFY(pixels(isRed) > whole * 0.35 && pixels(isRed) < whole * 0.65 && pixels(isPurple) < whole / 10);
        openGuard(0x70ff0000, with("BLEND"));
        QVERIFY(pixels(isPurple) > whole * 0.3);
    }

    void aMissingTextureIsNamedAndDrawnPlain() {
        studio_->open({studio_->write("guard.gltf", QByteArray::fromStdString(guardGltf()))});
        QVERIFY(
            studio_->notice("plainParts").startsWith("guard.gltf: what has the texture 'paint.png' is drawn plain"));
        QVERIFY(pixels(isRed) == 0 && pixels(isBright) > pixels(isBlue) + 1000);
        openGuard();
        QCOMPARE(studio_->notice("plainParts"), "");
        QVERIFY(pixels(isRed) > 1000);
    }

    void aHiddenMeshCountsUntilItIsLeftOut() {
        openGuard();
        const int sword = pixels(isGreen);
        const double withAllMm = quantizedErrorMm();
        tick("pike");
        QVERIFY(pixels(isGreen) > 1.4 * sword);
        tick("pike");
        tick("cape");
        QCOMPARE(pixels(isBlue), 0);
        QVERIFY(!studio_->document().isModified());
        QCOMPARE(quantizedErrorMm(), withAllMm);

        studio_->click("ignoreHidden");
        const double withoutMm = quantizedErrorMm();
        QVERIFY(withoutMm < 0.9 * withAllMm);
        studio_->chooseFile("saveAs", studio_->path("guard.posepress.json"));
        studio_->chooseFile("exportAll", studio_->path("guard.ppk"));
        QCOMPARE(studio_->compressWith(studio_->path("guard.posepress.json")), readFile(studio_->path("guard.ppk")));
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(quantizedErrorMm(), withAllMm);

        studio_->press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        studio_->restart();
        studio_->open({studio_->path("guard.posepress.json")});
        QVERIFY(studio_->find<QCheckBox>("ignoreHidden").isChecked());
        QCOMPARE(pixels(isBlue), 0);
        QCOMPARE(quantizedErrorMm(), withoutMm);
    }

    void aPackShowsItsCharacterWithAMenuOfMeshes() {
        openGuard();
        studio_->chooseFile("exportAll", studio_->path("guard.ppk"));
        studio_->open({studio_->path("guard.ppk"), studio_->path("guard.gltf")});
        QVERIFY(pixels(isRed) > 1000 && pixels(isBlue) > 500);
        auto& menu = studio_->find<QMenu>("meshMenu");
        menu.popup({});
        QCOMPARE(menu.actions().at(1)->text(), "cape");
        QVERIFY(!menu.actions().at(2)->isChecked());
        menu.actions().at(1)->trigger();
        menu.close();
        QCOMPARE(pixels(isBlue), 0);
    }

    void aWalkingFigureFillsItsPaneAllTheWay() {
        studio_->open({mannequinPath()});
        for (const std::size_t frame : {0U, 50U, 130U}) {
            studio_->workspace().clock().goToFrame(frame);
            const QImage pane = studio_->panes().at(OriginalPane);
            const QRect figure = patchOf(pane, isBright).bounds;
            QVERIFY(figure.height() > 0.7 * pane.height());
            QVERIFY(figure.top() > 0 && figure.bottom() < pane.height() - 1);
        }
        QCOMPARE(view().grid().rowCount, 1U);
    }

    void aWideFigureGetsTwoRows() {
        openGuard(0xffff0000, QString::fromStdString(guardGltf()).replace("[2,1,1]", "[4,1,1]").toStdString());
        QCOMPARE(view().grid().rowCount, 2U);
        const QList<PaneCaption*> captions = studio_->workspace().findChildren<PaneCaption*>();
        QCOMPARE(captions[SmallestThreePane]->x(), captions[OriginalPane]->x());
        QVERIFY(captions[OriginalPane]->y() < view().y() && captions[SmallestThreePane]->y() > view().y());
        const QPoint middle = view().grid().areaOf(AdaptivePane, view().size()).center().toPoint();
        QTest::mouseClick(view().surface(), Qt::LeftButton, {}, middle);
        QCOMPARE(studio_->workspace().selectedRow(), 0U);
    }

    void oneKeyShowsTheWorstVertexCloseUp() {
        openGuard();
        studio_->type("quantized-rotation", "5");
        const float farMetres = view().camera().distanceMetres();
        const QVector3D direction = view().camera().backward();
        studio_->press(Qt::Key_Z);

        const Comparison& comparison = studio_->workspace().comparison();
        const WorstVertex worst =
            findWorstVertex(DecodedClip(comparison.sampled(), comparison.result(Codec::Quantized)).decoding());
        QVERIFY(std::abs(worst.errorMm / quantizedErrorMm() - 1) < 0.01);
        QCOMPARE(studio_->workspace().clock().seconds(), worst.seconds);
        QVERIFY(studio_->window().statusBar()->currentMessage().contains("on pike"));
        QVERIFY(studio_->find<QAction>("showGhost").isChecked());
        QVERIFY(view().camera().distanceMetres() < farMetres / 2);
        // The hidden pike is shown for it, and the ring is in the middle.
        QVERIFY(pixels(isGreen) > 500);
        const QImage pane = studio_->panes().at(OriginalPane);
        const QRect ring = patchOf(pane, [](QRgb pixel) { return qGray(pixel) > 225; }).bounds;
        QVERIFY(!ring.isEmpty() && (ring.center() - pane.rect().center()).manhattanLength() < 5);

        studio_->press(Qt::Key_F);
        QVERIFY(!studio_->find<QAction>("showGhost").isChecked() && !view().closeUpPoint());
        QVERIFY(view().camera().backward().distanceToPoint(direction) < 1e-4F);
        QVERIFY(std::abs(view().camera().distanceMetres() / farMetres - 1) < 0.05F);
    }

    void keysMoveTheCamera() {
        openGuard();
        const OrbitCamera before = view().camera();
        studio_->press(Qt::Key_Left, Qt::AltModifier);
        QVERIFY(view().camera().backward().x() < before.backward().x());
        studio_->press(Qt::Key_Up, Qt::AltModifier | Qt::ShiftModifier);
        QVERIFY(view().camera().target().y() > before.target().y());
        studio_->press(Qt::Key_Plus);
        QVERIFY(view().camera().distanceMetres() < before.distanceMetres());
    }
};

QTEST_MAIN(CharacterTest)
#include "character_test.moc"
