#pragma once

#include "widgets/heat_scale.h"

#include <functional>

class QAction;
class QWidget;

/// Controls that several workspaces have.
namespace posepress {

class OverrideBox;

/// Chooses the metres in one unit of a source file.
[[nodiscard]] OverrideBox* makeUnitBox();

/// A slider with its label, for a toolbar. It chooses a whole factor.
[[nodiscard]] QWidget* makeExaggerationBox(const std::function<void(float)>& chosen);

/// Chooses among colour ranges that start at these errors, in the unit of `initial`, which is one of them.
[[nodiscard]] QAction* makeColourRangeMenu(const HeatScale& initial, std::initializer_list<double> lowestErrors,
                                           QWidget* owner, const std::function<void(const HeatScale&)>& chosen);

} // namespace posepress
