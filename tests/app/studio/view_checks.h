#pragma once

#include "viewers/opengl_support.h"

#define SKIP_WITHOUT_OPENGL()                                                                                          \
    if (const auto problem = findOpenGlProblem())                                                                      \
    QSKIP(qPrintable(*problem))

namespace posepress::testing {

enum PaneIndex { OriginalPane, QuantizedPane, SmallestThreePane, AdaptivePane, PaneCount };

} // namespace posepress::testing
