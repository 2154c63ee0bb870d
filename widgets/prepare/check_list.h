#pragma once

#include <QListWidget>

namespace posepress {

/// Names, of which any can be ticked.
class CheckList : public QListWidget {
    Q_OBJECT

public:
    /// A ticked name that is not among the choices is listed too, as missing. Each note follows its name.
    CheckList(const QStringList& choices, const QStringList& ticked, const QHash<QString, QString>& notes = {});

    [[nodiscard]] QStringList ticked() const;

signals:
    void edited();
};

} // namespace posepress
