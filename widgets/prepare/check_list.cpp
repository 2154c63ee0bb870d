#include "widgets/prepare/check_list.h"

namespace posepress {

CheckList::CheckList(const QStringList& choices, const QStringList& ticked, const QHash<QString, QString>& notes) {
    const auto add = [&](const QString& name, const QString& note) {
        auto* row = new QListWidgetItem(note.isEmpty() ? name : tr("%1  (%2)").arg(name, note), this);
        row->setData(Qt::UserRole, name);
        row->setCheckState(ticked.contains(name) ? Qt::Checked : Qt::Unchecked);
    };
    for (const QString& name : ticked) {
        if (!choices.contains(name))
            add(name, tr("missing"));
    }
    for (const QString& name : choices)
        add(name, notes.value(name));
    setSpacing(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemChanged, this, &CheckList::edited);
}

QStringList CheckList::ticked() const {
    QStringList names;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == Qt::Checked)
            names.append(item(row)->data(Qt::UserRole).toString());
    }
    return names;
}

} // namespace posepress
