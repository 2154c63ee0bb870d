#pragma once

#include <stdexcept>
#include <string>

namespace posepress {

/// Bad input, or a limit that cannot be met. The message is shown to the user as it is, so by the time it reaches
/// them it names the file and the cause: "walk.bvh: line 12: expected OFFSET".
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Gives what `step` gives, and puts the file's name in front of any Error that it throws.
template <typename Step>
auto namingFile(const std::string& file, const Step& step) {
    try {
        return step();
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
}

/// Thrown out of long work once its caller has asked it to stop.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

} // namespace posepress
