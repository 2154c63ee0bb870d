#include "app/cli/subcommands.h"
#include "codec/core/error.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>

namespace posepress::cli {
namespace {

CLI::Option* declare(CLI::App& command, const Option& option) {
    if (option.form == Option::Form::Flag)
        return command.add_flag_callback(
            option.names, [take = option.take] { take({}); }, option.help);
    if (option.form == Option::Form::Value)
        return command.add_option_function<std::string>(option.names, option.take, option.help)
            ->type_name(option.placeholder);
    // As each is met, so that repeated flags of different names keep their order.
    const auto takeEach = [take = option.take](const std::vector<std::string>& texts) {
        std::ranges::for_each(texts, take);
    };
    return command.add_option_function<std::vector<std::string>>(option.names, takeEach, option.help)
        ->type_name(option.placeholder)
        ->allow_extra_args(option.form == Option::Form::Positionals)
        ->trigger_on_parse(option.form == Option::Form::RepeatedValue);
}

void addCommand(CLI::App& app, const Subcommand& subcommand) {
    CLI::App& command = *app.add_subcommand(subcommand.name, subcommand.help);
    for (const Option& option : subcommand.options.options)
        declare(command, option)->required(option.isRequired);
    command.footer(subcommand.options.footer);
    const CLI::Option* json = command.add_flag("--json")->description("Print one JSON object instead of tables");
    command.callback(
        [json, run = subcommand.run] { run(json->count() > 0 ? OutputFormat::Json : OutputFormat::Table); });
}

/// Runs the subcommand that the arguments name, or prints the help or version.
void runCommandLine(int argc, const char* const* argv) {
    CLI::App app("Compresses clips, motion libraries, sprites and 2D rigs into packs that a small runtime plays.",
                 "posepress");
    app.set_version_flag("--version", "posepress " POSEPRESS_VERSION, "Print the version and exit");
    app.require_subcommand(0, 1);
    for (const Subcommand& command : subcommands())
        addCommand(app, command);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        app.exit(helpOrVersion);
        return;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (app.get_subcommands().empty()) {
        std::vector<std::string> names;
        for (const CLI::App* command : app.get_subcommands(nullptr))
            names.push_back(command->get_name());
        throw UsageError("name a subcommand: " + listed(names, "or"));
    }
}

} // namespace
} // namespace posepress::cli

int main(int argc, char** argv) {
    enum ExitStatus { Done = 0, BadInput = 1, WrongUsage = 2 };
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
