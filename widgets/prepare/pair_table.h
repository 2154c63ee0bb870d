#pragma once

#include <QWidget>

class QTreeWidget;

namespace posepress {

/// Pairs of a left and a right name, to be changed, added and removed. A name is in one pair at most.
class PairTable : public QWidget {
    Q_OBJECT

public:
    using Pair = std::pair<QString, QString>;

    PairTable(const QStringList& names, const QList<Pair>& pairs);

    /// Those that have both sides.
    [[nodiscard]] QList<Pair> pairs() const;

signals:
    void edited();

private:
    void addRow(const Pair& pair);

    QTreeWidget* table_;
};

} // namespace posepress
