#pragma once

#include "widgets/heat_scale.h"
#include "widgets/skeleton_tree.h"

#include <string>

namespace posepress {

class ClipDocument;
class Comparison;

/// The skeleton tree, with each bone's worst error under the chosen codec as its swatch, and a mark on those
/// that have settings of their own.
class SkeletonPanel : public SkeletonTree {
public:
    SkeletonPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent = nullptr);

    /// A new widget that takes the tree over, and puts a filter and the choice of order above it.
    [[nodiscard]] QWidget* withSearchBar();
    /// Call it when the comparison has another clip.
    void showClip();
    void setHeatScale(const HeatScale& scale);
    /// Of bones and morph targets.
    [[nodiscard]] std::vector<std::string> selectedNames() const;

private:
    void showErrors();
    void showOwnSettings();

    const ClipDocument& document_;
    const Comparison& comparison_;
    HeatScale scale_;
    /// For each row.
    std::vector<std::string> names_;
};

} // namespace posepress
