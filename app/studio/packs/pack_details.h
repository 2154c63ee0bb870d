#pragma once

#include <QTreeWidget>

namespace posepress {

class ClipSet;
class PackDocument;
class PackPreview;
struct ClipFacts;

/// What each side says of the chosen clip and of itself, in a column each.
class PackDetails : public QTreeWidget {
    Q_OBJECT

public:
    PackDetails(const PackDocument& document, const PackPreview& preview, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

signals:
    void eventPicked(double seconds);

private:
    /// The facts are null if the side lacks the chosen clip.
    struct Side {
        const ClipSet* set;
        const ClipFacts* facts;
    };

    void fill();
    void addError();
    void addClip(const QList<Side>& sides);
    void addEvents(const QList<Side>& sides);
    void addFiles(const QList<Side>& sides);
    void addHeading(const QString& text);
    QTreeWidgetItem* addLine(const QStringList& cells);

    const PackDocument& document_;
    const PackPreview& preview_;
};

} // namespace posepress
