#pragma once

#include <stdexcept>

namespace posepress::cli {

/// A command line that is wrong whatever the files hold.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace posepress::cli
