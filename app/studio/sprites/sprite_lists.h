#pragma once

#include "app/document/sprites/sprite_document.h"

#include <QTreeWidget>

class QFormLayout;
class QLabel;

/// The docks of the sprite workspace that only show things.
namespace posepress {

/// Names with a figure each, of which the user picks one.
class SpriteList : public QTreeWidget {
    Q_OBJECT

public:
    struct Row {
        QString name;
        QString figure;
    };

    SpriteList(const char* id, const QString& nameHeading, const QString& figureHeading);

    void setRows(const std::vector<Row>& rows);
    /// Does not signal.
    void markRow(int row);
    [[nodiscard]] QSize sizeHint() const override;

signals:
    void rowPicked(std::size_t row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

/// "41.3 dB", or for none that there is no error.
[[nodiscard]] QString formatDecibels(std::optional<double> decibels);

/// What the export costs and saves.
class SpriteFigures : public QWidget {
    Q_OBJECT

public:
    SpriteFigures();

    /// Null while there is none.
    void showResult(const SpriteKind::Result* result);

private:
    void addFigure(const char* id, const QString& label, const QString& toolTip,
                   std::function<QString(const SpriteKind::Result&)> text);

    QFormLayout* form_;
    std::vector<std::pair<QLabel*, std::function<QString(const SpriteKind::Result&)>>> figures_;
};

} // namespace posepress
