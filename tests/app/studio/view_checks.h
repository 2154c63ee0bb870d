#pragma once

#include "tests/support/needs.h"
#include "viewers/opengl_support.h"

#define SKIP_WITHOUT_OPENGL()                                                                                          \
    if (const auto problem = findOpenGlProblem())                                                                      \
    SKIP_FOR_LACK_OF("display", qPrintable(*problem))

namespace posepress::testing {

enum PaneIndex { OriginalPane, QuantizedPane, SmallestThreePane, AdaptivePane, PaneCount };

} // namespace posepress::testing
