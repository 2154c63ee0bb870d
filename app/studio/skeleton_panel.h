#pragma once

#include "widgets/heat_scale.h"
#include "widgets/skeleton_tree.h"

#include <memory>

namespace posepress {

class ClipDocument;
class Comparison;
class Library;

/// The skeleton tree, with each bone's worst error under the chosen codec as its swatch.
class SkeletonPanel : public SkeletonTree {
public:
    SkeletonPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent = nullptr);

    /// Call it when the comparison has another clip.
    void showClip();
    void setHeatScale(const HeatScale& scale);

private:
    void showErrors();

    const ClipDocument& document_;
    const Comparison& comparison_;
    HeatScale scale_;
    /// Its clips share a skeleton, so the tree stays as the user has folded it.
    std::weak_ptr<const Library> shownLibrary_;
};

} // namespace posepress
