#pragma once

#include <QWidget>

namespace posepress {

/// What the window shows until a file is open: how to open one, the samples, and recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    /// `formats` tells what can be opened.
    WelcomePage(const QString& formats, const QStringList& samplePaths, QWidget* parent = nullptr);

    void setRecentFiles(const QStringList& paths);

signals:
    void browseRequested();
    void databaseRequested();
    void fileChosen(const QString& path);

private:
    [[nodiscard]] QWidget* makeFileColumn(const QString& heading, const QStringList& paths);

    QLayout* columns_;
    QWidget* recentColumn_ = nullptr;
};

} // namespace posepress
