#include "app/studio/clips/project/skeleton_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/studio/common/skeleton_rows.h"
#include "widgets/layouts.h"

#include <QComboBox>
#include <QLineEdit>

namespace posepress {
namespace {

QString describe(const BoneOverride& bone) {
    QStringList parts;
    const auto add = [&parts](const QString& pattern, const auto& value) {
        if (value)
            parts.append(pattern.arg(*value));
    };
    add(SkeletonPanel::tr("tolerance %1 mm"), bone.toleranceMm);
    add(SkeletonPanel::tr("shell %1 cm"), bone.shellCm);
    add(SkeletonPanel::tr("rotation %1 bits"), bone.rotationBits);
    add(SkeletonPanel::tr("translation %1 bits"), bone.translationBits);
    add(SkeletonPanel::tr("scale %1 bits"), bone.scaleBits);
    return parts.join(", ");
}

} // namespace

SkeletonPanel::SkeletonPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : SkeletonTree(parent), document_(document), comparison_(comparison) {
    connect(&document, &ClipDocument::changed, this, &SkeletonPanel::showErrors);
    connect(&document, &ClipDocument::changed, this, &SkeletonPanel::showOwnSettings);
    connect(&comparison, &Comparison::resultChanged, this, &SkeletonPanel::showErrors);
}

QWidget* SkeletonPanel::withSearchBar() {
    auto* filter = new QLineEdit;
    filter->setObjectName("boneFilter");
    filter->setPlaceholderText(tr("Filter"));
    filter->setAccessibleName(tr("Filter the bones"));
    filter->setClearButtonEnabled(true);
    auto* order = new QComboBox;
    order->setObjectName("boneOrder");
    order->setAccessibleName(tr("Order of the bones"));
    // In the order of Order.
    order->addItems({tr("Hierarchy"), tr("By name"), tr("Worst first")});
    connect(filter, &QLineEdit::textChanged, this, &SkeletonTree::setFilter);
    connect(order, &QComboBox::currentIndexChanged, this, [this](int index) { setOrder(static_cast<Order>(index)); });
    return stacked(rowOf({filter, order}, filter, {0, 0, 2, 0}), this);
}

void SkeletonPanel::showClip() {
    const SampledClip* sampled = comparison_.sampled().get();
    names_.clear();
    if (sampled) {
        std::ranges::transform(sampled->asset().rig.bones, std::back_inserter(names_), &Bone::name);
        std::ranges::transform(sampled->asset().rig.morphs, std::back_inserter(names_), &MorphTarget::name);
    }
    setRows(sampled ? skeletonRowsOf(sampled->asset().rig, sampled->isBoneIdle) : std::vector<SkeletonRow>());
    showErrors();
    showOwnSettings();
}

std::vector<std::string> SkeletonPanel::selectedNames() const {
    std::vector<std::string> names;
    for (const std::size_t row : selectedRows()) {
        if (row < names_.size())
            names.push_back(names_[row]);
    }
    return names;
}

void SkeletonPanel::setHeatScale(const HeatScale& scale) {
    if (std::exchange(scale_, scale) != scale)
        showErrors();
}

void SkeletonPanel::showOwnSettings() {
    QStringList descriptions;
    for (const std::string& name : names_) {
        const BoneOverride own = boneOverride(document_.settings(), name);
        descriptions.append(own.isEmpty() ? QString() : describe(own));
    }
    setOwnSettings(descriptions);
}

void SkeletonPanel::showErrors() {
    std::vector<QRgb> swatches;
    if (const CodecResult* result = comparison_.result(document_.shownMethod()).get()) {
        for (const float errorMm : result->compressed.figures.worstErrorsMm)
            swatches.push_back(scale_.colorOf(errorMm));
        setErrors(result->compressed.figures.worstErrorsMm);
    }
    setSwatches(swatches);
}

} // namespace posepress
