#include "app/studio/common/document_files.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/codec/io/arm_collada.h"
#include "widgets/notice.h"

#include <QAction>
#include <QMenuBar>
#include <QMessageBox>
#include <QTabBar>
#include <QTest>

using namespace posepress;
using namespace posepress::testing;

/// Several kinds of project in one window.
class WorkspacesTest : public QObject {
    Q_OBJECT

    std::optional<StudioDriver> studio_;

    [[nodiscard]] static QString rigPath() { return QFileInfo(mannequinPath()).path() + "/windup_ske.json"; }
    [[nodiscard]] QTabBar& tabs() const { return studio_->find<QTabBar>("workspaceTabs"); }
    [[nodiscard]] bool shows(AssetKind kind) const {
        return studio_->window().currentWorkspace() == &studio_->window().workspace(kind);
    }

private slots:
    void init() {
        studio_.emplace().open({mannequinPath()});
        studio_->document().changeSampleRate(12);
        studio_->settle();
    }
    void cleanup() { studio_.reset(); }

    void anotherKindOpensBesideUnsavedChanges() {
        QVERIFY(!tabs().isVisible());
        studio_->workspace().clock().setPlaying(true);
        studio_->dropOn(studio_->workspace(), {rigPath()});
        QVERIFY(shows(AssetKind::Cutout) && tabs().isVisible());
        QVERIFY(!studio_->workspace().clock().isPlaying());
        QCOMPARE(tabs().tabText(0), "Clips: mannequin.glb*");
        QCOMPARE(studio_->window().windowTitle(), "windup_ske.json[*]");

        // The shortcut belongs to the workspace in view.
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(studio_->document().isModified());
        QTest::mouseClick(&tabs(), Qt::LeftButton, {}, tabs().tabRect(0).center());
        QVERIFY(shows(AssetKind::Clips) && studio_->window().isWindowModified());
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!studio_->document().isModified());
    }

    void closingAsksAboutAHiddenProject() {
        studio_->open({rigPath()});
        QVERIFY(!studio_->window().close());
        QVERIFY(shows(AssetKind::Clips));
        studio_->answer(QMessageBox::Cancel);
        QVERIFY(studio_->window().isVisible());

        studio_->find<QAction>("closeProject").trigger();
        studio_->answer(QMessageBox::Discard);
        QVERIFY(shows(AssetKind::Cutout) && !tabs().isVisible());
        studio_->find<QAction>("closeProject").trigger();
        studio_->settle();
        QVERIFY(!studio_->window().currentWorkspace());
        QCOMPARE(studio_->window().menuBar()->actions().size(), 2);

        studio_->open({mannequinPath()});
        QVERIFY(shows(AssetKind::Clips) && studio_->document().project().recipe.empty());
    }

    void aDamagedFileCostsNoChanges() {
        QByteArray endless(armCollada.data(), std::ssize(armCollada));
        endless.replace("<translate>0 0 50</translate>", "<instance_node url='#id1'/>");
        studio_->open({studio_->write("endless.dae", endless)});
        QVERIFY(studio_->find<Notice>("failure").messages().value(0).contains("endless.dae: node 'upper arm' holds"));
        QVERIFY(studio_->document().project().recipe == Recipe{SetRate{12}});
    }
};

QTEST_MAIN(WorkspacesTest)
#include "workspaces_test.moc"
