#pragma once

#include "app/document/common/document.h"
#include "widgets/labels.h"
#include "widgets/value_sliders.h"

#include <QFormLayout>
#include <QScrollArea>

namespace posepress {

/// Rows of controls for a project. A control only asks the document for a change, and shows what that then holds.
class SettingsForm : public QScrollArea {
    Q_OBJECT

public:
    [[nodiscard]] QSize sizeHint() const override;

protected:
    SettingsForm(Document& document, int widthInCharacters);

    /// `id` is never translated. It names the control.
    void addRow(const QString& id, const QString& label, QWidget* control, const QString& toolTip);
    /// One of the ways to compress, of which one is chosen.
    void addMethod(const QString& id, const QString& title, const QString& toolTip, std::function<void()> choose,
                   std::function<bool()> isChosen);
    void addRule();
    /// Call it after the last row, for a form that never scrolls sideways.
    void keepWide();
    /// `show` runs whenever the project has changed, and with showProject().
    void bind(std::function<void()> show) { bindings_.push_back(std::move(show)); }
    void showProject();

    QFormLayout* form_;

private:
    Document& edited_;
    int widthInCharacters_;
    std::vector<std::function<void()>> bindings_;
};

/// Makes each drag of the slider one undo step.
void mergeDrags(const ValueSlider& slider, Document& document);

} // namespace posepress
