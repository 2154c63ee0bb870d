#include "app/studio/common/shared_controls.h"

#include "app/studio/common/commands.h"
#include "codec/analysis/exaggeration.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/override_box.h"

#include <QActionGroup>
#include <QMenu>

namespace posepress {

OverrideBox* makeUnitBox() {
    return new OverrideBox({{{QObject::tr("Metres"), 1},
                             {QObject::tr("Centimetres"), 0.01},
                             {QObject::tr("Millimetres"), 0.001},
                             {QObject::tr("Inches"), 0.0254}},
                            QObject::tr("%1 m"),
                            QObject::tr("Metres in one unit of the file:"),
                            {1e-6, 1e6}});
}

QComboBox* makeUpAxisBox(const std::function<void(std::optional<UpAxis>)>& chosen) {
    auto* box = new QComboBox;
    box->addItems({QObject::tr("Automatic"), "Y", "Z"});
    QObject::connect(box, &QComboBox::activated, box,
                     [=](int item) { chosen(parseUpAxis(box->itemText(item).toStdString())); });
    return box;
}

void showUpAxis(QComboBox& box, const Asset& asset) {
    const QString axis = QString::fromStdString(describeAxis(asset.up));
    const bool isGiven = asset.upOrigin == UnitOrigin::Given;
    const QString found =
        asset.upOrigin == UnitOrigin::Guessed ? QObject::tr("%1 (guessed)") : QObject::tr("%1 (source)");
    box.setItemText(0, isGiven ? QObject::tr("Automatic") : found.arg(axis));
    box.setCurrentIndex(isGiven ? box.findText(axis) : 0);
}

QWidget* makeExaggerationBox(const std::function<void(float)>& chosen) {
    constexpr ValueRange range{1, maxExaggeration};
    auto* slider = new LogSlider(range, range, "×");
    slider->setObjectName("exaggeration");
    slider->setAccessibleName(QObject::tr("Exaggeration"));
    slider->setValue(1);
    slider->setFixedWidth(21 * slider->fontMetrics().averageCharWidth());
    QObject::connect(slider, &LogSlider::valueEdited, slider,
                     [=](double factor) { chosen(static_cast<float>(qRound(factor))); });
    QLabel* label = plainLabel(QObject::tr("Exaggerate"));
    label->setObjectName("toolLabel");
    QWidget* box = rowOf({label, slider}, nullptr, {6, 0, 0, 0});
    box->setToolTip(
        QObject::tr("Exaggerate: draw the error this many times as large. Colours, figures and exports stay true."));
    box->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return box;
}

QAction* makeColourRangeMenu(const HeatScale& initial, std::initializer_list<double> lowestErrors, QWidget* owner,
                             const std::function<void(const HeatScale&)>& chosen, const std::function<void()>& fit) {
    auto* menu = new QMenu(QObject::tr("Colour &Range"), owner);
    auto* ranges = new QActionGroup(menu);
    if (fit)
        ranges->addAction(
            makeToggle({"fittedRange", QObject::tr("&Fit to the Clip")}, Qt::Checked, menu, [=](bool) { fit(); }));
    for (const double lowest : lowestErrors) {
        const HeatScale scale{lowest, initial.unit};
        const QString text = QObject::tr("%1 to %2").arg(lowest).arg(scale.highest) + scale.unitSuffix();
        ranges->addAction(makeToggle({"colourRange", text}, scale == initial && !fit ? Qt::Checked : Qt::Unchecked,
                                     menu, [=](bool) { chosen(scale); }));
    }
    menu->addActions(ranges->actions());
    return menu->menuAction();
}

} // namespace posepress
