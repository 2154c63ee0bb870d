#include "app/studio/skeleton_panel.h"

#include "app/document/clip_document.h"
#include "app/document/comparison.h"
#include "app/studio/qt_strings.h"

namespace posepress {
namespace {

std::vector<SkeletonRow> rowsOf(const Rig& rig) {
    std::vector<SkeletonRow> rows;
    for (const Bone& bone : rig.bones) {
        rows.push_back({toQString(bone.name), std::nullopt});
        if (bone.parent != noParent)
            rows.back().parent = static_cast<std::size_t>(bone.parent);
    }
    for (const MorphTarget& morph : rig.morphs)
        rows.push_back({toQString(morph.name), morph.bone});
    return rows;
}

} // namespace

SkeletonPanel::SkeletonPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : SkeletonTree(parent), document_(document), comparison_(comparison) {
    connect(&document, &ClipDocument::changed, this, &SkeletonPanel::showErrors);
    connect(&comparison, &Comparison::resultChanged, this, &SkeletonPanel::showErrors);
}

void SkeletonPanel::showClip() {
    const SampledClip* sampled = comparison_.sampled().get();
    if (!sampled) {
        shownLibrary_.reset();
        setRows({});
    } else if (shownLibrary_.lock() != sampled->choice.library) {
        shownLibrary_ = sampled->choice.library;
        setRows(rowsOf(sampled->asset().rig));
    }
    showErrors();
}

void SkeletonPanel::setHeatScale(const HeatScale& scale) {
    scale_ = scale;
    showErrors();
}

void SkeletonPanel::showErrors() {
    std::vector<QRgb> swatches;
    if (const CodecResult* result = comparison_.result(document_.settings().codec).get()) {
        for (const float errorMm : result->compressed.figures.worstErrorsMm)
            swatches.push_back(HeatScale::color(scale_.heat(errorMm)));
    }
    setSwatches(swatches);
}

} // namespace posepress
