#pragma once

#include "app/document/database/database_document.h"

class QAction;
class QWidget;

/// Views that keep themselves filled from a database's result.
namespace posepress {

class MethodSurvey;
class MotionPreview;

/// The motions with their sizes and errors. It chooses the preview's motion.
[[nodiscard]] QWidget* makeMotionList(const DatabaseDocument& document, MotionPreview& preview);

/// The figures of the whole library. `goToWorst` gets a button beside the worst error.
[[nodiscard]] QWidget* makeLibraryFigures(const DatabaseDocument& document, const MethodSurvey& survey,
                                          QAction* goToWorst);

/// The pack's bytes by part.
[[nodiscard]] QWidget* makeByteTable(const DatabaseDocument& document);

} // namespace posepress
