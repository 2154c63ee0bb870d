#pragma once

#include <filesystem>

namespace posepress::testing {

/// The folder of real files that POSEPRESS_CORPUS names; empty if it is not set.
[[nodiscard]] std::filesystem::path corpusFolder();

} // namespace posepress::testing

/// Skips the running Qt Test function, visibly, when there are no real files.
#define SKIP_WITHOUT_CORPUS()                                                                                          \
    do {                                                                                                               \
        if (posepress::testing::corpusFolder().empty())                                                                \
            QSKIP("Set POSEPRESS_CORPUS to a folder of real files to run this test");                                  \
    } while (false)
