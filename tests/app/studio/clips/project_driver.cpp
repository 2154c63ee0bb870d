#include "tests/app/studio/clips/project_driver.h"

#include "app/studio/screenshot.h"
#include "widgets/clip_list.h"
#include "widgets/notice.h"
#include "widgets/project/budget_dialog.h"
#include "widgets/project/problem_list.h"
#include "widgets/skeleton_tree.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QAction>
#include <QDockWidget>
#include <QHeaderView>
#include <QLabel>
#include <QProcess>
#include <QTest>

namespace posepress::testing {
namespace {

void clickRow(QTreeWidget& tree, const QString& name, Qt::KeyboardModifiers modifiers) {
    const QTreeWidgetItem* item = tree.findItems(name, Qt::MatchExactly | Qt::MatchRecursive).value(0);
    require(item != nullptr, "the row is there");
    tree.scrollToItem(item);
    const QRect shown = tree.visualItemRect(item).intersected(tree.viewport()->rect());
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, modifiers, shown.center());
}

void typeInto(QAbstractSpinBox& box, const QString& text) {
    require(box.isVisible() && box.isEnabled(), "the number can be typed");
    box.selectAll();
    QTest::keyClicks(&box, text);
    QTest::keyClick(&box, Qt::Key_Return);
}

} // namespace

const ProjectSurvey& ProjectDriver::survey() const {
    waitUntilComplete(window());
    return workspace().survey();
}

QTreeWidget& ProjectDriver::clipTable() const {
    return *find<ClipList>().findChild<QTreeWidget*>();
}

QStringList ProjectDriver::clipColumn(int column) const {
    QStringList cells;
    for (int row = 0; row < clipTable().topLevelItemCount(); ++row)
        cells.append(clipTable().topLevelItem(row)->text(column));
    return cells;
}

QString ProjectDriver::label(const QString& name) const {
    const auto& shown = find<QLabel>(name);
    return shown.isVisible() ? shown.text() : QString();
}

QString ProjectDriver::notice(const QString& name) const {
    const auto& banner = find<Notice>(name);
    return banner.isVisible() ? banner.messages().join('\n') : QString();
}

void ProjectDriver::showPanel(const QString& id) const {
    find<QDockWidget>(id + "Dock").raise();
    settle();
}

void ProjectDriver::click(const QString& buttonName) const {
    auto& button = find<QAbstractButton>(buttonName);
    require(button.isVisible() && button.isEnabled(), "the button can be clicked");
    button.click();
    settle();
}

void ProjectDriver::clickClip(const QString& name) const {
    clickRow(clipTable(), name, {});
    settle();
}

void ProjectDriver::clickClipHeading(int column) const {
    const QHeaderView& header = *clipTable().header();
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(column) + header.sectionSize(column) / 2, header.height() / 2});
    settle();
}

void ProjectDriver::clickBone(const QString& name, Qt::KeyboardModifiers modifiers) const {
    clickRow(find<SkeletonTree>(), name, modifiers);
    settle();
}

void ProjectDriver::clickProblem(int rank) const {
    auto& list = *find<ProblemList>().findChild<QTreeWidget*>();
    require(list.topLevelItemCount() > 0 && rank < list.topLevelItem(0)->childCount(), "the problem is listed");
    const QTreeWidgetItem* item = list.topLevelItem(0)->child(rank);
    list.scrollToItem(item);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
    settle();
}

void ProjectDriver::type(const QString& sliderName, const QString& text) const {
    typeInto(*find<QWidget>(sliderName).findChild<QAbstractSpinBox*>(), text);
    settle();
}

void ProjectDriver::fit(Scope scope, std::size_t bytes) const {
    find<QAction>("fitBudget").trigger();
    find<QAbstractButton>(scope == Scope::AllClips ? "budgetForPack" : "budgetForClip").click();
    typeInto(*find<BudgetDialog>().findChild<QAbstractSpinBox*>(),
             QLocale().toString(static_cast<double>(bytes) / 1000, 'f', 3));
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    settle();
}

QByteArray ProjectDriver::compressWith(const QString& settingsFile) const {
    const QString pack = path("from-the-command-line.ppk");
    QProcess process;
    process.start(POSEPRESS_PROGRAM, {"compress", "--settings", settingsFile, "-o", pack});
    require(process.waitForFinished(patienceMs) && process.exitStatus() == QProcess::NormalExit &&
                process.exitCode() == 0,
            "the command line takes the settings");
    return readFile(pack);
}

} // namespace posepress::testing
