#pragma once

#include <filesystem>
#include <string_view>

namespace posepress::testing {

/// The folder of real files that POSEPRESS_CORPUS names; empty if it is not set.
[[nodiscard]] std::filesystem::path corpusFolder();
/// Whether POSEPRESS_PROVIDED lists it: "corpus", "display" or "tools".
[[nodiscard]] bool isProvided(std::string_view need);

/// Skips the running Qt Test function, visibly. Where the need is said to be met, it fails instead.
#define SKIP_FOR_LACK_OF(need, reason)                                                                                 \
    do {                                                                                                               \
        QVERIFY2(!posepress::testing::isProvided(need), reason);                                                       \
        QSKIP(reason);                                                                                                 \
    } while (false)

#define SKIP_WITHOUT_CORPUS()                                                                                          \
    if (posepress::testing::corpusFolder().empty())                                                                    \
    SKIP_FOR_LACK_OF("corpus", "Set POSEPRESS_CORPUS to a folder of real files to run this test")

} // namespace posepress::testing
