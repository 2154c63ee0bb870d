#pragma once

#include <QWidget>

#include <memory>
#include <optional>

namespace posepress {

class ClipDocument;
class Comparison;
struct CodecResult;

/// A panel that explains the results. It works only while it is in view.
class InspectionPanel : public QWidget {
    Q_OBJECT

public:
    /// Its dock must tell it: Qt calls a dock behind another tab visible.
    void setInView(bool inView);
    void setSelectedRow(std::optional<std::size_t> row);
    /// Whether it has no work left to do.
    [[nodiscard]] virtual bool isSettled() const { return true; }

signals:
    void rowPicked(std::size_t row);

protected:
    InspectionPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent);

    /// Called while in view, whenever the document, a result or the selection may have changed.
    virtual void refresh() = 0;
    virtual void inViewChanged() {}
    void refreshIfInView();

    [[nodiscard]] bool isInView() const { return isInView_; }
    [[nodiscard]] const Comparison& comparison() const { return comparison_; }
    /// Null until the chosen codec has a result.
    [[nodiscard]] const std::shared_ptr<const CodecResult>& chosenResult() const;
    /// Always a row of the comparison's clip.
    [[nodiscard]] std::optional<std::size_t> selectedRow() const;

private:
    const ClipDocument& document_;
    const Comparison& comparison_;
    std::optional<std::size_t> selectedRow_;
    bool isInView_ = false;
};

} // namespace posepress
