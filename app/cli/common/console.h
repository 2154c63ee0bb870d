#pragma once

#include "codec/io/json.h"

#include <functional>
#include <string>

namespace posepress::cli {

/// A line on standard error that starts with "warning:".
void warn(const std::string& message);

void print(const Json& json);

/// A percentage on standard error, if that is a terminal. The line is cleared again on destruction.
class ProgressLine {
public:
    explicit ProgressLine(std::string label);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// For Work::progress. It must not be called once this is gone.
    [[nodiscard]] std::function<void(double)> reporter();

private:
    std::string label_;
    int shownPercent_ = -1;
};

} // namespace posepress::cli
