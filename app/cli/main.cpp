#include "app/cli/command_line.h"
#include "app/cli/common/usage_error.h"
#include "codec/core/error.h"

#include <iostream>

namespace {

enum ExitStatus { Done = 0, BadInput = 1, WrongUsage = 2 };

} // namespace

int main(int argc, char** argv) {
    try {
        posepress::cli::runCommandLine(argc, argv);
        if (!std::cout.flush())
            throw posepress::Error("standard output cannot be written");
        return Done;
    } catch (const posepress::cli::UsageError& error) {
        std::cerr << "error: " << error.what() << "\nRun with --help for the options.\n";
        return WrongUsage;
    } catch (const std::bad_alloc&) {
        std::cerr << "error: there is not enough memory\n";
        return BadInput;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return BadInput;
    }
}
