#include "app/cli/common_options.h"
#include "app/cli/run_text.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/segmentation/table_data.h"
#include "core/table/table_reader.h"

#include <CLI/CLI.hpp>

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
    const std::vector<Settings> all = command.settings.all(true);
    Laps laps;
    const auto data =
        std::make_shared<TableData>(readTable(command.file, command.table), command.table, command.file);
    laps.note("load");
    printNotice(data->notice());

    const auto runs = raceWithProgress(*data, all);
    laps.note("segment");
    printResults(Comparison::of(data, runs), command.output.json(), laps.timing);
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
    command->get_option("-k")->description("How many classes: 1 to 255, MIN..MAX, or auto (the default).");
    options->output.addTo(*command);
    command->footer("-a takes several algorithms, or \"all\".\n"
                    "Example: swarmseg-cli table datasets/wine.csv --standardize -a obapi");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
