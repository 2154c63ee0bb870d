#include "app/studio/common/known_files.h"
#include "app/studio/common/workspace.h"
#include "app/studio/main_window.h"
#include "app/studio/screenshot.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSaveFile>
#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <cstdio>

namespace {

using namespace posepress;

enum ExitStatus { Done = 0, BadInput = 1, WrongUsage = 2 };

int fail(const QString& message, ExitStatus status = BadInput) {
    std::fprintf(stderr, "posepress-studio: %s\n", qUtf8Printable(message));
    return status;
}

bool hasDisplay() {
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

int savePng(const QImage& image, const QString& path) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || !image.save(&file, "PNG") || !file.commit())
        return fail(path + ": " + file.errorString());
    return Done;
}

int takeScreenshot(const QStringList& files, std::optional<AssetKind> kind, const QString& outputPath) {
    // The picture neither depends on the user's preferences nor changes them.
    const QTemporaryDir folder;
    QSettings preferences(folder.filePath("preferences.ini"), QSettings::IniFormat);
    MainWindow window(preferences, samplePaths());

    QString failure;
    const auto recordFailure = [&failure](const QString& message) { failure = message; };
    QObject::connect(&window, &MainWindow::failed, recordFailure);
    window.resize(window.size().expandedTo(MainWindow::roomySize));
    window.show();
    window.open(files, kind);
    waitUntilComplete(window);
    if (!failure.isEmpty())
        return fail(failure);

    if (Workspace* workspace = window.currentWorkspace())
        workspace->goToWorst();
    waitUntilSettled(window);
    const QImage image = captureWindow(window);
    return image.isNull() ? fail(QObject::tr("the 3D view drew nothing")) : savePng(image, outputPath);
}

int runStudio(const QStringList& files, std::optional<AssetKind> kind) {
    QSettings preferences;
    MainWindow window(preferences, samplePaths());
    window.keepRecoveries(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    window.show();
    window.open(files, kind);
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv) {
    // Qt would abort. Help and screenshots can do without a display.
    const bool canShowWindow = hasDisplay();
    if (!canShowWindow)
        qputenv("QT_QPA_PLATFORM", "offscreen");

    QApplication application(argc, argv);
    QApplication::setOrganizationName("posepress");
    QApplication::setApplicationName("posepress-studio");
    QApplication::setApplicationDisplayName("Posepress");
    QApplication::setDesktopFileName("posepress-studio");
    QApplication::setApplicationVersion(POSEPRESS_STUDIO_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("Shows what compression does to an animation."));
    const QCommandLineOption help({"h", "help"}, QObject::tr("Print this help."));
    const QCommandLineOption version("version", QObject::tr("Print the version."));
    const QCommandLineOption screenshot("screenshot", QObject::tr("Save the window at the worst frame, and exit."),
                                        "OUT.png");
    const QCommandLineOption database("database", QObject::tr("Open the clips as one motion database."));
    parser.addOptions({help, version, screenshot, database});
    parser.addPositionalArgument(
        "FILE",
        QObject::tr("Clips that share a skeleton, sprites, a 2D rig, one settings file, or packs to play and compare."),
        "[FILE...]");
    if (!parser.parse(QApplication::arguments()))
        return fail(parser.errorText(), WrongUsage);
    if (parser.isSet(help))
        parser.showHelp();
    if (parser.isSet(version))
        parser.showVersion();

    applyTheme(application);
    const auto kind = parser.isSet(database) ? std::optional(AssetKind::MotionDatabase) : std::nullopt;
    if (parser.isSet(screenshot))
        return takeScreenshot(parser.positionalArguments(), kind, parser.value(screenshot));
    if (!canShowWindow)
        return fail(QObject::tr("there is no display. The posepress command works without one."));
    return runStudio(parser.positionalArguments(), kind);
}
