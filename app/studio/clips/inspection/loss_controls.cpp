#include "app/studio/clips/inspection/loss_controls.h"

#include "app/studio/common/commands.h"
#include "codec/analysis/exaggeration.h"
#include "widgets/labels.h"
#include "widgets/value_sliders.h"

#include <QHBoxLayout>

#include <cmath>

namespace posepress {
namespace {

constexpr int sliderWidthInCharacters = 26;

} // namespace

LossControls::LossControls(QObject* parent) : QObject(parent), exaggerationBox_(makeExaggerationBox()) {
    const auto addToggle = [this](const Command& command, bool& isOn) {
        actions_.append(makeToggle(command, isOn ? Qt::Checked : Qt::Unchecked, this, [this, &isOn](bool on) {
            isOn = on;
            emit changed();
        }));
    };
    addToggle({"showGhost", tr("&Ghost"), {Qt::Key_G}, Icon::Ghost, tr("Show the original over each decoded pose")},
              display_.showsGhost);
    addToggle({"showTrails",
               tr("&Trails"),
               {Qt::Key_T},
               Icon::Trails,
               tr("Show the selected bone's path: the original in white, the decoded in orange")},
              display_.showsTrails);
}

QWidget* LossControls::makeExaggerationBox() {
    constexpr ValueRange range{1, maxExaggeration};
    auto* slider = new LogSlider(range, range, "×");
    slider->setObjectName("exaggeration");
    slider->setAccessibleName(tr("Exaggeration"));
    slider->setValue(display_.exaggeration);
    slider->setFixedWidth(sliderWidthInCharacters * slider->fontMetrics().averageCharWidth());
    connect(slider, &LogSlider::valueEdited, this, [this](double factor) {
        // Whole, as the box shows it.
        display_.exaggeration = static_cast<float>(std::round(factor));
        emit changed();
    });

    auto* box = new QWidget;
    box->setToolTip(tr("Draw the error this many times as large. Colours, figures and exports stay true."));
    auto* layout = new QHBoxLayout(box);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(plainLabel(tr("Exaggerate")));
    layout->addWidget(slider);
    box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return box;
}

} // namespace posepress
