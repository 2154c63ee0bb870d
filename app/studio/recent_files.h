#pragma once

#include <QObject>
#include <QStringList>

class QSettings;

namespace posepress {

/// The files opened last, newest first, kept in the user's preferences.
class RecentFiles : public QObject {
    Q_OBJECT

public:
    explicit RecentFiles(QSettings& preferences) : preferences_(preferences) {}

    [[nodiscard]] QStringList paths() const;
    void add(const QString& absolutePath);
    void clear();

signals:
    void changed();

private:
    QSettings& preferences_;
};

} // namespace posepress
