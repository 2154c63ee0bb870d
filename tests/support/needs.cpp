#include "tests/support/needs.h"

#include <cstdlib>

namespace posepress::testing {

std::filesystem::path corpusFolder() {
    const char* folder = std::getenv("POSEPRESS_CORPUS");
    return folder == nullptr ? "" : folder;
}

bool isProvided(std::string_view need) {
    const char* provided = std::getenv("POSEPRESS_PROVIDED");
    return provided != nullptr && std::string_view(provided).find(need) != std::string_view::npos;
}

} // namespace posepress::testing
