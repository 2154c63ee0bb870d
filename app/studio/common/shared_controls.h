#pragma once

#include "codec/clip/asset.h"
#include "widgets/heat_scale.h"

#include <functional>

class QAction;
class QComboBox;
class QWidget;

/// Controls that several workspaces have.
namespace posepress {

class OverrideBox;

/// Chooses the metres in one unit of a source file.
[[nodiscard]] OverrideBox* makeUnitBox();
/// Chooses the up axis of a source file, or none for the stated or guessed one.
[[nodiscard]] QComboBox* makeUpAxisBox(const std::function<void(std::optional<UpAxis>)>& chosen);
void showUpAxis(QComboBox& box, const Asset& asset);

/// A slider with its label, for a toolbar. It chooses a whole factor.
[[nodiscard]] QWidget* makeExaggerationBox(const std::function<void(float)>& chosen);

/// Chooses among colour ranges that start at these errors, in the unit of `initial`, which is one of them.
/// With `fit` there is also a range that follows the errors, and that is chosen at first.
[[nodiscard]] QAction* makeColourRangeMenu(const HeatScale& initial, std::initializer_list<double> lowestErrors,
                                           QWidget* owner, const std::function<void(const HeatScale&)>& chosen,
                                           const std::function<void()>& fit = nullptr);

} // namespace posepress
