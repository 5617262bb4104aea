#include "app/cli/common_options.h"
#include "app/cli/export_options.h"
#include "app/cli/run_text.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/workflows/comparison/comparison_files.h"
#include "core/workflows/comparison/quality.h"
#include "core/workflows/comparison/race.h"
#include "ui/plots/comparison_plots.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <vector>

namespace swarmseg::cli {
namespace {

struct CompareOptions {
    std::string photo;
    std::string folder;
    std::vector<std::string> truths;
    TableOptions table;
    BandRequest bands;
    SettingsOptions settings;
    PlotLayout plots;
    ExportOptions exports;
    OutputOptions output;
};

void run(const CompareOptions& options)
{
    SavedProject saved = projectFor(options.photo, options.table);
    Project& project = saved.project;
    project.setFixedCentres(false);
    checkOutputs(options.exports.checkedFiles(), project.linkedFiles());
    addTruths(options.truths, project);
    std::vector<Settings> lineup = lineUp(options.settings.all(project));
    std::ranges::copy_if(project.keptRuns, std::back_inserter(lineup),
                         [&](const Settings& kept) { return !std::ranges::contains(lineup, kept); });
    Laps laps;
    const auto input = options.bands.open(project);
    if (!options.bands.isEmpty()) { // The search now sees other values.
        saved.searches.clear();
    }
    laps.note("load");
    const auto runs = raceWithProgress(*input, lineup, saved.searches);
    laps.note("segment");
    Comparison comparison = withQuality(Comparison::of(project, input, runs));
    laps.note("measure");
    comparison.sourceFiles.emplace_back(options.photo);
    {
        const auto drawing = startDrawing();
        writeComparison(options.folder, comparison, {}, comparisonPlots(comparison, options.plots));
    }
    options.exports.write(comparison);
    laps.note("save");

    printNotice(input->notice());
    printResults(comparison, options.output.json(), laps.timing);
}

} // namespace

void addCompare(CLI::App& app)
{
    const auto options = std::make_shared<CompareOptions>();
    CLI::App* command =
        app.add_subcommand("compare", "Run several algorithms on one photo, at the same budget.");
    command->add_option("PHOTO", options->photo, "A photo, a CSV table or a project.")
        ->required()
        ->type_name("");
    command
        ->add_option("-o,--output", options->folder, "The folder for the sheet, pictures, plots and tables.")
        ->required()
        ->type_name("DIR");
    options->settings.addTo(*command, usualEntrants());
    options->settings.addPhotoOptionsTo(*command);
    options->settings.addRegionsTo(*command);
    addBandOptions(*command, options->bands);
    addTruthOption(*command, options->truths);
    addTableOptions(*command, options->table);
    addPlotOptions(*command, options->plots);
    options->exports.addTo(*command, [](const Export& what) { return what.needs == Export::Needs::Search; });
    options->output.addTo(*command);
    command->footer("The budget is 500 evaluations unless given.\nExample: swarmseg-cli compare photo.jpg -a "
                    "kmeans,cuckoo -k 12 -o results");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
