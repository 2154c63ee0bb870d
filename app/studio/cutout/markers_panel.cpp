#include "app/studio/cutout/markers_panel.h"

#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

#include <algorithm>

namespace posepress {
namespace {

using cutout::Marker;

/// The first entries of the list of props. Armatures follow.
enum PropEntry : std::uint8_t { NoProp, Pennant, FirstArmature };

QComboBox* makeBox(const char* id, const QString& toolTip) {
    auto* box = new QComboBox;
    box->setObjectName(id);
    box->setToolTip(toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return box;
}

void addField(QFormLayout& form, const QString& label, QWidget* field, TextStyle style = TextStyle::Muted) {
    field->setAccessibleName(label);
    form.addRow(plainLabel(label, style), field);
}

} // namespace

MarkersPanel::MarkersPanel(CutoutDocument& document, QWidget* parent)
    : QWidget(parent), document_(document), list_(new QTreeWidget), add_(new QPushButton(tr("Add"))),
      remove_(new QPushButton(tr("Remove"))), name_(new QLineEdit),
      bone_(makeBox("markerBone", tr("The bone that the marker moves with"))),
      kind_(
          makeBox("markerKind", tr("An attachment marker turns with its bone. A tracking marker only moves with it."))),
      prop_(makeBox("prop", tr("Hangs something from this marker, to try it out. Props are not exported."))),
      form_(makeForm()) {
    list_->setObjectName("markerList");
    list_->setAccessibleName(tr("Markers"));
    list_->setHeaderLabels({tr("Marker"), tr("Prop")});
    list_->setRootIsDecorated(false);
    list_->setAllColumnsShowFocus(true);
    list_->header()->setSectionResizeMode(QHeaderView::Stretch);
    list_->setMinimumHeight(3 * fontMetrics().height());
    add_->setObjectName("addMarker");
    add_->setToolTip(tr("Adds a marker at the tip of the selected bone"));
    remove_->setObjectName("removeMarker");
    remove_->setToolTip(tr("A marker from the source file can only be put back as it was"));

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(10, 2, 10, 0);
    buttons->addWidget(add_);
    buttons->addWidget(remove_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(list_, 1);
    layout->addLayout(buttons);
    layout->addWidget(form_);

    connect(add_, &QPushButton::clicked, this, &MarkersPanel::addMarker);
    connect(remove_, &QPushButton::clicked, this, &MarkersPanel::removeMarker);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        selectedName_ = item ? std::optional(item->text(0).toStdString()) : std::nullopt;
        showSelected();
    });
    connect(&document, &Document::opened, this, [this] {
        props_.clear();
        selectedName_.reset();
    });
    connect(&document, &Document::changed, this, &MarkersPanel::showChoices);
    connect(&document, &Document::sourceChanged, this, &MarkersPanel::showChoices);
}

QWidget* MarkersPanel::makeForm() {
    auto* form = new QFormLayout(new QWidget);
    form->setContentsMargins(10, 2, 10, 6);
    form->setVerticalSpacing(3);
    name_->setObjectName("markerName");
    kind_->addItems({tr("Attachment"), tr("Tracking")});
    addField(*form, tr("Prop"), prop_, TextStyle::Strong);
    addField(*form, tr("Name"), name_);
    addField(*form, tr("Bone"), bone_);
    addField(*form, tr("Kind"), kind_);
    addNumber(*form, "markerX", tr("X"), tr(" px"), &Marker::x);
    addNumber(*form, "markerY", tr("Y"), tr(" px"), &Marker::y);
    addNumber(*form, "markerAngle", tr("Angle"), "°", &Marker::angleDegrees);

    connect(prop_, &QComboBox::activated, this, &MarkersPanel::chooseProp);
    connect(name_, &QLineEdit::editingFinished, this, [this] { rename(name_->text().trimmed().toStdString()); });
    connect(bone_, &QComboBox::textActivated, this, [this](const QString& bone) {
        editSelected(tr("Marker's Bone"), [bone = bone.toStdString()](Marker& marker) { marker.bone = bone; });
    });
    connect(kind_, &QComboBox::activated, this, [this](int kind) {
        editSelected(tr("Marker's Kind"),
                     [=](Marker& marker) { marker.kind = static_cast<runtime::MarkerKind>(kind); });
    });
    return form->parentWidget();
}

void MarkersPanel::addNumber(QFormLayout& form, const char* id, const QString& label, const QString& suffix,
                             double Marker::*member) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName(id);
    box->setRange(-cutout::limits::magnitude, cutout::limits::magnitude);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    addField(form, label, box);
    numbers_.emplace_back(box, member);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, member](double value) {
        editSelected(tr("Move Marker"), [=](Marker& marker) { marker.*member = value; });
    });
}

const ImportedArmature* MarkersPanel::armature() const {
    return document_.isOpen() ? document_.source()->armatureOf(document_.project()) : nullptr;
}

const Marker* MarkersPanel::selected() const {
    const auto found =
        std::ranges::find_if(markers_, [this](const Marker& each) { return each.name == selectedName_; });
    return found == markers_.end() ? nullptr : &*found;
}

bool MarkersPanel::isFromSource(const std::string& name) const {
    return armature() && std::ranges::count(armature()->armature.markers, name, &Marker::name) > 0;
}

std::optional<QString> MarkersPanel::selectedMarker() const {
    return selected() ? std::optional(toQString(selected()->name)) : std::nullopt;
}

void MarkersPanel::selectMarker(const QString& name) {
    selectedName_ = name.toStdString();
    showMarkers();
}

void MarkersPanel::showChoices() {
    const ImportedArmature* chosen = armature();
    markers_.clear();
    bone_->clear();
    prop_->clear();
    prop_->addItems({tr("None"), tr("Pennant (built in)")});
    if (chosen) {
        markers_ = markersOf(document_.project(), chosen->armature);
        for (const cutout::Bone& bone : chosen->armature.bones)
            bone_->addItem(toQString(bone.name));
        for (const auto& prop : document_.source()->props)
            if (prop && prop->name() != chosen->armature.name)
                prop_->addItem(toQString(prop->name()));
    }
    add_->setEnabled(chosen != nullptr);
    showMarkers();
}

void MarkersPanel::showMarkers() {
    if (!selected() && !markers_.empty())
        selectedName_ = markers_.front().name;
    const QSignalBlocker quiet(list_);
    list_->clear();
    for (const Marker& marker : markers_) {
        const auto prop = props_.find(marker.name);
        const QString propName = prop == props_.end() ? "" : prop->second ? toQString(*prop->second) : tr("Pennant");
        auto* item = new QTreeWidgetItem(list_, {toQString(marker.name), propName});
        item->setSizeHint(0, {0, fontMetrics().height() + 4});
        if (marker.name == selectedName_)
            list_->setCurrentItem(item);
    }
    showSelected();
}

void MarkersPanel::showSelected() {
    const Marker marker = selected() ? *selected() : Marker();
    const bool isImported = isFromSource(marker.name);
    form_->setEnabled(selected() != nullptr);
    remove_->setText(isImported ? tr("Reset") : tr("Remove"));
    remove_->setEnabled(selected() && std::ranges::count(document_.project().markers, marker.name, &Marker::name) > 0);
    name_->setText(toQString(marker.name));
    name_->setEnabled(!isImported);
    bone_->setCurrentIndex(bone_->findText(toQString(marker.bone)));
    kind_->setCurrentIndex(static_cast<int>(marker.kind));
    for (const auto& [box, member] : numbers_) {
        const QSignalBlocker quiet(box);
        box->setValue(marker.*member);
    }
    const auto prop = props_.find(marker.name);
    prop_->setCurrentIndex(prop == props_.end() ? NoProp
                           : prop->second       ? prop_->findText(toQString(*prop->second))
                                                : Pennant);
    emit selectionChanged();
}

void MarkersPanel::addMarker() {
    const std::vector<cutout::Bone>& bones = armature()->armature.bones;
    const cutout::Bone& bone = bones[std::min(selectedBone_.value_or(0), bones.size() - 1)];
    Marker marker{bone.name, bone.name, runtime::MarkerKind::Attachment, bone.tipPx};
    for (int number = 2; std::ranges::count(markers_, marker.name, &Marker::name) > 0; ++number)
        marker.name = bone.name + " " + std::to_string(number);
    selectedName_ = marker.name;
    document_.edit(tr("Add Marker"), [&](CutoutProject& project) { project.markers.push_back(marker); });
}

void MarkersPanel::removeMarker() {
    document_.edit(remove_->text() + tr(" Marker"), [name = selectedName_](CutoutProject& project) {
        std::erase_if(project.markers, [&](const Marker& marker) { return marker.name == name; });
    });
}

void MarkersPanel::rename(const std::string& name) {
    if (!selected() || name.empty() || std::ranges::count(markers_, name, &Marker::name) > 0)
        return showSelected();
    const std::string before = selected()->name;
    // The old name keeps its prop too, for undoing.
    if (const auto prop = props_.find(before); prop != props_.end())
        props_[name] = prop->second;
    selectedName_ = name;
    document_.edit(tr("Rename Marker"), [&](CutoutProject& project) {
        for (Marker& marker : project.markers)
            marker.name = marker.name == before ? name : marker.name;
    });
}

void MarkersPanel::chooseProp(int index) {
    if (!selected())
        return;
    if (index == NoProp)
        props_.erase(selected()->name);
    else
        props_[selected()->name] =
            index >= FirstArmature ? std::optional(prop_->itemText(index).toStdString()) : std::nullopt;
    showMarkers();
    emit propsChanged();
}

void MarkersPanel::editSelected(const QString& what, const std::function<void(Marker&)>& change) {
    if (!selected())
        return;
    Marker changed = *selected();
    change(changed);
    if (changed == *selected())
        return;
    document_.edit(what, [&](CutoutProject& project) {
        const auto own = std::ranges::find(project.markers, changed.name, &Marker::name);
        (own == project.markers.end() ? project.markers.emplace_back() : *own) = changed;
    });
}

} // namespace posepress
