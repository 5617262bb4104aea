#include "app/cli/common_options.h"
#include "app/cli/run_text.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/image/photo_reader.h"
#include "core/io/pictures.h"
#include "core/segmentation/photo_data.h"

#include <CLI/CLI.hpp>
#include <tbb/parallel_invoke.h>

namespace swarmseg::cli {
namespace {

struct SegmentOptions {
    std::string photo;
    std::string picture;
    std::string labels;
    SettingsOptions settings;
    OutputOptions output;
};

void checkNames(const SegmentOptions& options)
{
    if (!options.picture.empty()) {
        checkPictureName(options.picture);
    }
    if (!options.labels.empty()) {
        checkLabelsName(options.labels);
    }
    checkOutputs({options.picture, options.labels}, {options.photo});
}

void save(const SegmentOptions& options, const Scene& scene)
{
    tbb::parallel_invoke(
        [&] {
            if (!options.picture.empty()) {
                writePicture(options.picture, scene);
            }
        },
        [&] {
            if (!options.labels.empty()) {
                writeLabels(options.labels, scene);
            }
        });
}

void run(const SegmentOptions& options)
{
    const Settings settings = options.settings.one();
    checkNames(options);
    Laps laps;
    const auto data = std::make_shared<PhotoData>(readPhoto(options.photo), options.photo);
    laps.note("load");
    const auto runs = raceWithProgress(*data, {settings});
    laps.note("segment");
    const Comparison comparison = Comparison::of(data, runs);
    save(options, comparison.scene(0, {}));
    laps.note("save");

    printNotice(data->notice());
    printResults(comparison, options.output.json(), laps.timing);
}

} // namespace

void addSegment(CLI::App& app)
{
    const auto options = std::make_shared<SegmentOptions>();
    CLI::App* command =
        app.add_subcommand("segment", "Segment one photo, and print its classes and statistics.");
    command->add_option("PHOTO", options->photo, "JPEG, PNG, TIFF, WebP, HEIC, AVIF, GIF, BMP and more.")
        ->required()
        ->type_name("");
    command
        ->add_option("-o,--output", options->picture,
                     "The picture in its class colours: .png, .jpg, .tif or .webp.")
        ->type_name("IMAGE");
    command->add_option("--labels", options->labels, "An indexed PNG in which a pixel's index is its class.")
        ->type_name("PNG");
    options->settings.addTo(*command);
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli segment photo.jpg -k 6 -o six-colours.png");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
