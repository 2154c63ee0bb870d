#include "app/cli/common/console.h"

#include <nlohmann/json.hpp>

#include <iostream>
#include <unistd.h>

namespace posepress::cli {

void warn(const std::string& message) {
    std::cerr << "warning: " << message << '\n';
}

void print(const Json& json) {
    // A path need not be UTF-8.
    std::cout << json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) << '\n';
}

ProgressLine::ProgressLine(std::string label) : label_(std::move(label)) {}

ProgressLine::~ProgressLine() {
    if (shownPercent_ >= 0)
        std::cerr << '\r' << std::string(label_.size() + std::string_view(" 100%").size(), ' ') << '\r';
}

std::function<void(double)> ProgressLine::reporter() {
    if (isatty(STDERR_FILENO) == 0)
        return nullptr;
    return [this](double share) {
        if (const auto percent = static_cast<int>(share * 100); percent > shownPercent_) {
            shownPercent_ = percent;
            std::cerr << '\r' << label_ << ' ' << percent << '%';
        }
    };
}

} // namespace posepress::cli
