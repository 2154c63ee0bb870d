#include "tests/support/corpus.h"

#include <cstdlib>

namespace posepress::testing {

std::filesystem::path corpusFolder() {
    const char* folder = std::getenv("POSEPRESS_CORPUS");
    return folder == nullptr ? "" : folder;
}

} // namespace posepress::testing
