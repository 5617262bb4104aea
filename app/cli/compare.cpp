#include "app/cli/common_options.h"
#include "app/cli/run_text.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/comparison/race.h"
#include "core/image/photo_reader.h"
#include "core/io/comparison_files.h"
#include "core/io/run_json.h"
#include "core/segmentation/photo_data.h"
#include "ui/plots/comparison_plots.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

struct CompareOptions {
    std::string photo;
    std::string folder;
    SettingsOptions settings;
    OutputOptions output;
};

Comparison compare(const std::shared_ptr<const Dataset>& data, const std::vector<Settings>& lineup)
{
    ProgressLine line;
    const auto onProgress = [&](std::size_t /*index*/, const Progress& progress) {
        line.show(progress.fraction);
    };
    return Comparison::of(data, race(*data, lineup, {.onProgress = onProgress}));
}

void run(const CompareOptions& options)
{
    const std::vector<Settings> lineup = lineUp(options.settings.all());
    const auto data = std::make_shared<PhotoData>(readPhoto(options.photo), options.photo);
    const Comparison comparison = compare(data, lineup);

    const auto drawing = startDrawing();
    writeComparison(options.folder, comparison, {}, comparisonPlots(comparison));

    printNotice(data->notice());
    printNotice(comparison.contenders.front().run->notice());
    if (options.output.json()) {
        QJsonArray runs;
        for (const Contender& contender : comparison.contenders) {
            runs.append(toJson(contender, *data));
        }
        std::cout << toText({{"runs", runs}, {"verdict", comparison.verdict().c_str()}});
    } else {
        printComparison(comparison);
    }
}

} // namespace

void addCompare(CLI::App& app)
{
    const auto options = std::make_shared<CompareOptions>();
    CLI::App* command =
        app.add_subcommand("compare", "Run several algorithms on one photo, at the same budget.");
    command->add_option("PHOTO", options->photo, "The photo to segment.")->required()->type_name("");
    command
        ->add_option("-o,--output", options->folder, "The folder for the sheet, pictures, plots and tables.")
        ->required()
        ->type_name("DIR");
    options->settings.addTo(*command, usualEntrants());
    options->output.addTo(*command);
    command->footer("The budget is 500 evaluations unless given.\nExample: swarmseg-cli compare photo.jpg -a "
                    "kmeans,cuckoo -k 12 -o results");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
