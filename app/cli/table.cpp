#include "app/cli/common_options.h"
#include "app/cli/run_text.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"

#include <CLI/CLI.hpp>
#include <vector>

namespace swarmseg::cli {
namespace {

struct TableCommand {
    std::string file;
    TableOptions table;
    SettingsOptions settings;
    OutputOptions output;
};

void run(const TableCommand& command)
{
    const bool isProject = isProjectName(command.file);
    SavedProject saved = isProject ? projectFor(command.file, command.table)
                                   : SavedProject{{ProjectTable{{command.file}, command.table}}};
    if (saved.project.photo() != nullptr) {
        throw Failure("cluster the rows of", command.file,
                      "it is a project on a photo, which \"segment\" takes");
    }
    saved.project.settings = saved.selectedRun;
    const std::vector<Settings> all = command.settings.all(saved.project, !isProject);
    Laps laps;
    const auto input = openInput(saved.project.subject);
    laps.note("load");
    printNotice(input->notice());
    const auto runs = raceWithProgress(*input, all, saved.searches);
    laps.note("segment");
    printResults(Comparison::of(saved.project, input, runs), command.output.json(), laps.timing);
}

} // namespace

void addTable(CLI::App& app)
{
    const auto options = std::make_shared<TableCommand>();
    CLI::App* command = app.add_subcommand("table", "Cluster the rows of a CSV table.");
    command
        ->add_option("CSV", options->file, "Numbers, with or without a header, as a spreadsheet saves them.")
        ->required()
        ->type_name("");
    addTableOptions(*command, options->table);
    options->settings.addTo(*command);
    command->get_option("-k")->description("How many clusters: 1 to 255, MIN..MAX, or auto (the default).");
    options->output.addTo(*command);
    command->footer("-a takes several algorithms, or \"all\".\n"
                    "Example: swarmseg-cli table datasets/wine.csv --standardize -a obapi");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
