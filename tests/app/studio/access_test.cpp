#include "tests/app/studio/studio_driver.h"
#include "tests/app/studio/view_checks.h"
#include "viewers/cutout/cutout_view.h"
#include "viewers/pose_view.h"
#include "viewers/sprites/sprite_view.h"

#include <QAccessible>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QFileInfo>
#include <QHeaderView>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QTabBar>
#include <QTest>
#include <QToolButton>

using namespace posepress;
using namespace posepress::testing;

namespace {

QString describe(const QWidget& widget) {
    QString path;
    for (const QWidget* each = &widget; each && !qobject_cast<const QMainWindow*>(each); each = each->parentWidget())
        path += QString("%1 %2 < ").arg(each->metaObject()->className(), each->objectName());
    return path;
}

/// What Qt makes itself, as a part of another control or of a dock's title.
bool isQtsOwn(const QWidget& widget) {
    const QWidget* parent = widget.parentWidget();
    return widget.window()->windowType() == Qt::Popup || widget.objectName().startsWith("qt_") ||
           qobject_cast<const QScrollBar*>(&widget) || qobject_cast<const QHeaderView*>(&widget) ||
           qobject_cast<const QTabBar*>(parent) || parent->inherits("QLineEdit") || parent->inherits("QComboBox");
}

bool isControl(const QWidget& widget) {
    if (isQtsOwn(widget) || widget.focusProxy() || widget.inherits("QScrollArea") || widget.inherits("QLabel"))
        return false;
    return widget.focusPolicy() != Qt::NoFocus || qobject_cast<const QAbstractButton*>(&widget);
}

void collectActions(const QWidget& menu, QSet<const QAction*>& actions) {
    for (const QAction* action : menu.actions()) {
        actions.insert(action);
        if (action->menu())
            collectActions(*action->menu(), actions);
    }
}

} // namespace

/// Every workspace without a mouse, on a 1080p screen at a scale of 2.
class AccessTest : public QObject {
    Q_OBJECT

    std::optional<StudioDriver> studio_;

    static void addWorkspaces() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<bool>("isDatabase");
        QTest::newRow("clips") << "mannequin.glb" << false;
        QTest::newRow("database") << "mannequin.glb" << true;
        QTest::newRow("sprites") << "knight.json" << false;
        QTest::newRow("2D rig") << "windup_ske.json" << false;
        QTest::newRow("pack") << "" << false;
    }
    [[nodiscard]] Workspace& openWorkspace() const {
        QFETCH(QString, sample);
        QFETCH(bool, isDatabase);
        if (sample.isEmpty()) {
            studio_->open({mannequinPath()});
            studio_->chooseFile("exportAll", studio_->path("a.ppk"));
        }
        studio_->open({sample.isEmpty() ? studio_->path("a.ppk") : QFileInfo(mannequinPath()).path() + '/' + sample},
                      isDatabase ? std::optional(AssetKind::MotionDatabase) : std::nullopt);
        require(studio_->window().currentWorkspace() != nullptr, "the sample opens");
        return *studio_->window().currentWorkspace();
    }
    void tabTo(const QWidget& control) const {
        for (int press = 0; press < 100 && !control.hasFocus(); ++press)
            studio_->press(Qt::Key_Tab);
        require(control.hasFocus(), "Tab reaches the control");
    }

public:
    static void initMain() { qputenv("QT_SCALE_FACTOR", "2"); }

private slots:
    void init() { studio_.emplace(); }
    void cleanup() { studio_.reset(); }

    void theWindowFitsTheScreen_data() { addWorkspaces(); }
    void theWindowFitsTheScreen() {
        const Workspace& workspace = openWorkspace();
        const QRect screen = studio_->window().screen()->availableGeometry();
        // A desktop takes some of the height.
        studio_->window().setGeometry(screen.adjusted(0, 0, 0, -screen.height() / 12));
        QTRY_COMPARE(studio_->window().size(), screen.adjusted(0, 0, 0, -screen.height() / 12).size());
        studio_->find<QAction>("resetLayout").trigger();
        studio_->settle();
        QVERIFY(workspace.centralWidget()->width() > screen.width() / 2);
        QVERIFY(workspace.centralWidget()->height() > screen.height() / 3);
        if (const auto* exportButton = workspace.findChild<QToolButton*>("primaryMenuButton"))
            QTRY_VERIFY(exportButton->isVisible());
    }

    void everyControlHasANameAndAWayToIt_data() { addWorkspaces(); }
    void everyControlHasANameAndAWayToIt() {
        const Workspace& workspace = openWorkspace();
        QSet<const QAction*> inMenus;
        collectActions(*studio_->window().menuBar(), inMenus);
        QStringList faults;
        for (QWidget* widget : workspace.findChildren<QWidget*>()) {
            if (!isControl(*widget))
                continue;
            // Qt gives a combo box's value for its name, and a tab bar's current tab.
            const QString name = widget->inherits("QComboBox")
                                     ? widget->accessibleName()
                                     : QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
            if (name.isEmpty() && !widget->inherits("QTabBar"))
                faults.append("no name: " + describe(*widget));
            const QList<QAction*> actions = widget->actions();
            const bool isInMenus = !actions.isEmpty() && std::ranges::all_of(actions, [&](const QAction* action) {
                return inMenus.contains(action);
            });
            // The menus move their cameras.
            const bool isView = widget->inherits("posepress::PoseView") || widget->inherits("posepress::SpriteView") ||
                                widget->inherits("posepress::CutoutView");
            if ((widget->focusPolicy() & Qt::TabFocus) == 0 && !isInMenus && !isView)
                faults.append("no key: " + describe(*widget));
        }
        if (!faults.isEmpty())
            qWarning().noquote() << faults.join('\n');
        QVERIFY(faults.isEmpty());
    }

    void f6VisitsEveryPanel_data() { addWorkspaces(); }
    void f6VisitsEveryPanel() {
        const QList<QDockWidget*> docks = openWorkspace().findChildren<QDockWidget*>();
        QSet<const QDockWidget*> unseen(docks.begin(), docks.end());
        for (qsizetype press = 0; press < docks.size(); ++press) {
            studio_->press(Qt::Key_F6);
            unseen.removeIf([](const QDockWidget* dock) {
                // Qt parks the docks of the other tabs outside the window.
                return dock->isVisible() && dock->parentWidget()->rect().contains(dock->geometry());
            });
        }
        QCOMPARE(unseen.size(), 0);
    }

    void keysMoveTheCameraOfA2dRig() {
        studio_->open({QFileInfo(mannequinPath()).path() + "/windup_ske.json"});
        const auto& view = studio_->find<CutoutView>("originalRig");
        const QTransform before = view.worldToView();
        studio_->press(Qt::Key_Left, Qt::AltModifier | Qt::ShiftModifier);
        QVERIFY(view.worldToView().dx() > before.dx() + 5);
        studio_->press(Qt::Key_Plus);
        QVERIFY(view.worldToView().m11() > 1.2 * before.m11());
    }

    void keysPanASprite() {
        studio_->open({QFileInfo(mannequinPath()).path() + "/knight.json"});
        const auto& view = studio_->find<SpriteView>("original");
        const QPointF before = view.toWidget(QPointF());
        studio_->press(Qt::Key_Up, Qt::AltModifier | Qt::ShiftModifier);
        QVERIFY(view.toWidget(QPointF()).y() > before.y() + 5);
    }

    void tabGoesOnAfterAClickInAPane() {
        SKIP_WITHOUT_OPENGL();
        studio_->open({mannequinPath()});
        studio_->press(Qt::Key_F);
        auto& view = studio_->find<PoseView>();
        // Otherwise the system gives it the keyboard on a click, which a simulated one does not show.
        QVERIFY(view.surface()->flags().testFlag(Qt::WindowDoesNotAcceptFocus));
        QTest::mouseClick(view.surface(), Qt::LeftButton, {}, {5, 5});
        QTRY_COMPARE(QApplication::focusWidget(), &view);
        QSet<const QWidget*> reached;
        for (int press = 0; press < 40; ++press) {
            QTest::keyClick(QGuiApplication::focusWindow(), Qt::Key_Tab);
            reached.insert(QApplication::focusWidget());
        }
        QVERIFY(reached.size() > 25);
        QCOMPARE(QGuiApplication::focusWindow(), studio_->window().windowHandle());
    }

    void aControlReachedByTabGetsSpaceAndTheArrows() {
        studio_->open({mannequinPath()});
        studio_->press(Qt::Key_Space);
        QVERIFY(studio_->workspace().clock().isPlaying());
        studio_->press(Qt::Key_Space);
        tabTo(studio_->slider("quantized-rotation"));
        studio_->press(Qt::Key_Left);
        QCOMPARE(studio_->document().settings().quantizedBits.rotation, 15);
        tabTo(studio_->find<QCheckBox>("glb-meshopt"));
        studio_->press(Qt::Key_Space);
        QVERIFY(studio_->document().project().glb.usesMeshopt && !studio_->workspace().clock().isPlaying());

        QTest::mouseClick(&studio_->find<QCheckBox>("glb-meshopt"), Qt::LeftButton, {}, {5, 8});
        studio_->press(Qt::Key_Space);
        QVERIFY(!studio_->document().project().glb.usesMeshopt && studio_->workspace().clock().isPlaying());
    }
};

QTEST_MAIN(AccessTest)
#include "access_test.moc"
