#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/errors.h"
#include "core/engine/base/memory.h"
#include "core/formats/files/file_names.h"
#include "core/formats/files/linked_file.h"
#include "core/formats/files/memory_limit.h"

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>

using namespace swarmseg;

namespace {

constexpr int failed = 1;
constexpr int wrongUsage = 2;

void run(int argc, char** argv)
{
    CLI::App app("Segments photos by clustering their pixels, and compares the optimizers that do it.",
                 "swarmseg-cli");
    app.set_version_flag("--version", "swarmseg-cli " SWARMSEG_VERSION);
    app.footer("Run \"swarmseg-cli SUBCOMMAND --help\" for its options.\n"
               "Exit status: 0 done, 1 an input or output failed, 2 wrong usage.");
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);
    cli::addSegment(app);
    cli::addSelect(app);
    cli::addCount(app);
    cli::addCompare(app);
    cli::addTable(app);
    cli::addFit(app);
    cli::addTeach(app);
    cli::addApply(app);
    cli::addStudy(app);
    cli::addSensitivity(app);
    cli::addObjective(app);
    cli::addAlgorithms(app);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        throw InvalidSetting(std::string(error.what()) + ". See --help.");
    }
    if (app.get_subcommands().empty()) {
        throw InvalidSetting("Name a subcommand.\n\n" + app.help());
    }
}

/// After a failure, threads of the libraries may still be at work, so their static objects must not be
/// destroyed.
[[noreturn]] void endWith(int status)
{
    std::cout.flush();
    std::_Exit(status);
}

} // namespace

int main(int argc, char** argv)
{
    limitMemoryToWhatThereIs();
    cli::silenceQt();
    try {
        requireRoom(0);
        run(argc, argv);
        if (!std::cout.flush()) {
            throw Failure("Cannot write to standard output.");
        }
        return 0;
    } catch (const BrokenLink& broken) {
        std::cerr << "swarmseg-cli: " << broken.what()
                  << " To find it again, open the project in the window, or for its photo run \"segment\" "
                     "with --photo and --save-project.\n";
        endWith(failed);
    } catch (const std::exception& error) {
        std::cerr << "swarmseg-cli: " << escapedText(messageOf(error)) << '\n';
        endWith(dynamic_cast<const InvalidSetting*>(&error) != nullptr ? wrongUsage : failed);
    }
}
