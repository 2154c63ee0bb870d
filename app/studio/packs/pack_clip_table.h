#pragma once

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace posepress {

class PackDocument;
class PackPreview;

/// A pack's clips with what it stores of each, or in a comparison with both sizes and the error. It sorts by any
/// column.
class PackClipTable : public QWidget {
    Q_OBJECT

public:
    PackClipTable(const PackDocument& document, PackPreview& preview, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    void showClips();
    /// In a narrow dock, the names come before the figures that the details have too.
    void fitColumns();
    void showChoice();

    PackPreview& preview_;
    Model* model_;
    QLineEdit* filter_;
    QTreeView* view_;
    /// While the rows change, the current one is no choice of the user's.
    bool isUpdating_ = false;
};

} // namespace posepress
