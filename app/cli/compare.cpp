#include "app/cli/common_options.h"
#include "app/cli/run_text.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/comparison/race.h"
#include "core/io/comparison_files.h"
#include "core/segmentation/table_data.h"
#include "ui/plots/comparison_plots.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

struct CompareOptions {
    std::string photo;
    std::string folder;
    std::vector<std::string> truths;
    TableOptions table;
    SettingsOptions settings;
    OutputOptions output;
};

void run(const CompareOptions& options)
{
    const std::vector<Settings> lineup = lineUp(options.settings.all());
    Laps laps;
    Comparison comparison{readDataset(options.photo, options.table)};
    readTruths(options.truths, comparison);
    laps.note("load");
    const auto runs = raceWithProgress(*comparison.data, lineup);
    laps.note("segment");
    comparison.enter(runs);
    const auto drawing = startDrawing();
    writeComparison(options.folder, comparison, {}, comparisonPlots(comparison));
    laps.note("save");

    printNotice(comparison.data->notice());
    printResults(comparison, options.output.json(), laps.timing);
}

} // namespace

void addCompare(CLI::App& app)
{
    const auto options = std::make_shared<CompareOptions>();
    CLI::App* command =
        app.add_subcommand("compare", "Run several algorithms on one photo, at the same budget.");
    command->add_option("PHOTO", options->photo, "The photo, or a CSV table.")->required()->type_name("");
    command
        ->add_option("-o,--output", options->folder, "The folder for the sheet, pictures, plots and tables.")
        ->required()
        ->type_name("DIR");
    options->settings.addTo(*command, usualEntrants());
    options->settings.addPhotoOptionsTo(*command);
    options->settings.addRegionsTo(*command);
    addTruthOption(*command, options->truths);
    addTableOptions(*command, options->table);
    options->output.addTo(*command);
    command->footer("The budget is 500 evaluations unless given.\nExample: swarmseg-cli compare photo.jpg -a "
                    "kmeans,cuckoo -k 12 -o results");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
