#pragma once

#include "app/studio/clips/pane_content.h"

#include <QObject>

class QAction;
class QWidget;

namespace posepress {

/// The user's choice of how the panes bring out the loss: the ghost, the trails and the exaggeration.
class LossControls : public QObject {
    Q_OBJECT

public:
    explicit LossControls(QObject* parent = nullptr);

    [[nodiscard]] const LossDisplay& display() const { return display_; }
    [[nodiscard]] const QList<QAction*>& actions() const { return actions_; }
    /// The slider with its label. A toolbar takes it over.
    [[nodiscard]] QWidget* exaggerationBox() const { return exaggerationBox_; }

signals:
    void changed();

private:
    [[nodiscard]] QWidget* makeExaggerationBox();

    LossDisplay display_;
    QList<QAction*> actions_;
    QWidget* exaggerationBox_;
};

} // namespace posepress
