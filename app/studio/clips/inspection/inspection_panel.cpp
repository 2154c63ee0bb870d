#include "app/studio/clips/inspection/inspection_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"

#include <utility>

namespace posepress {

InspectionPanel::InspectionPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : QWidget(parent), document_(document), comparison_(comparison) {
    connect(&document, &ClipDocument::changed, this, &InspectionPanel::refreshIfInView);
    connect(&comparison, &Comparison::clipChanged, this, &InspectionPanel::refreshIfInView);
    connect(&comparison, &Comparison::resultChanged, this, &InspectionPanel::refreshIfInView);
}

void InspectionPanel::setInView(bool inView) {
    if (std::exchange(isInView_, inView) == inView)
        return;
    inViewChanged();
    refreshIfInView();
}

void InspectionPanel::setSelectedRow(std::optional<std::size_t> row) {
    if (std::exchange(selectedRow_, row) != row)
        refreshIfInView();
}

void InspectionPanel::refreshIfInView() {
    if (isInView_)
        refresh();
}

const std::shared_ptr<const CodecResult>& InspectionPanel::chosenResult() const {
    return comparison_.result(document_.shownMethod());
}

std::optional<std::size_t> InspectionPanel::selectedRow() const {
    const SampledClip* sampled = comparison_.sampled().get();
    return sampled && selectedRow_ < sampled->original->compressed.errors.rowCount ? selectedRow_ : std::nullopt;
}

} // namespace posepress
