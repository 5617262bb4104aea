#include "app/cli/common_options.h"
#include "app/cli/run_text.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/base/parallel.h"
#include "core/image/mask_reader.h"
#include "core/image/photo_reader.h"
#include "core/io/class_files.h"
#include "core/io/pictures.h"
#include "core/io/recipe_file.h"
#include "core/segmentation/photo_data.h"

#include <CLI/CLI.hpp>
#include <future>
#include <tbb/parallel_for_each.h>

namespace swarmseg::cli {
namespace {

struct SegmentOptions {
    std::string photo;
    std::string mask;
    std::string palette;
    std::string recipe;
    std::string picture;
    std::string labels;
    std::string savedRecipe;
    std::string savedPalette;
    std::string masks;
    std::string cutOuts;
    std::string table;
    std::vector<std::string> truths;
    std::optional<Scale> scale;
    SettingsOptions settings;
    OutputOptions output;

    std::vector<Path> inputs() const
    {
        std::vector<Path> files{photo, mask, palette, recipe};
        files.insert(files.end(), truths.begin(), truths.end());
        return files;
    }
};

void checkNames(const SegmentOptions& options)
{
    for (const auto& [name, check] : {std::pair(options.picture, &checkPictureName),
                                      {options.labels, &checkLabelsName},
                                      {options.savedPalette, &checkPaletteName}}) {
        if (!name.empty()) {
            check(name);
        }
    }
    checkOutputs({options.picture, options.labels, options.savedRecipe, options.savedPalette, options.table},
                 options.inputs());
}

std::optional<Recipe> givenRecipe(const SegmentOptions& options, const Settings& settings)
{
    if (!options.palette.empty()) {
        return Recipe::ofPalette(readPalette(options.palette), settings.features.colorSpace);
    }
    return options.recipe.empty() ? std::nullopt : std::optional(readRecipe(options.recipe));
}

void save(const SegmentOptions& options, const Comparison& comparison)
{
    const Scene scene = comparison.scene(0, {});
    const Legend& legend = comparison.contenders.front().legend;
    const std::vector<std::pair<Path, std::function<void(const Path&)>>> outputs{
        {options.picture, [&](const Path& file) { writePicture(file, scene); }},
        {options.labels, [&](const Path& file) { writeLabels(file, scene); }},
        {options.savedRecipe, [&](const Path& file) { writeText(file, toText(comparison.recipe())); }},
        {options.savedPalette, [&](const Path& file) { writePalette(file, legend); }},
        {options.table, [&](const Path& file) { writeText(file, classesCsv(legend, comparison.scale)); }},
        {options.masks,
         [&](const Path& folder) {
             writeClassPictures(folder, ClassPicture::Mask, scene, legend, options.inputs());
         }},
        {options.cutOuts, [&](const Path& folder) {
             writeClassPictures(folder, ClassPicture::CutOut, scene, legend, options.inputs());
         }}};
    tbb::parallel_for_each(outputs, [](const auto& output) {
        if (!output.first.empty()) {
            output.second(output.first);
        }
    });
}

void run(const SegmentOptions& options)
{
    const Settings settings = options.settings.one();
    checkNames(options);
    const std::optional<Recipe> recipe = givenRecipe(options, settings);

    Laps laps;
    const bool fixesWhite = recipe && !options.recipe.empty();
    auto reading = std::async(std::launch::async, [&] {
        return readPhoto(options.photo, {},
                         fixesWhite ? std::optional(recipe->whiteLevelToRead()) : std::nullopt);
    });
    startWorkers();
    const Photo photo = reading.get();
    const auto data = std::make_shared<PhotoData>(
        options.mask.empty() ? photo : withMaskFile(photo, options.mask), options.photo);
    Comparison comparison{.data = data,
                          .edits = recipe ? recipe->edits() : ClassEdits(),
                          .scale = options.scale || !recipe ? options.scale : recipe->scale};
    readTruths(options.truths, comparison);
    laps.note("load");
    const auto runs =
        raceWithProgress(*data, {recipe ? options.settings.over(recipe->settingsFor(photo)) : settings});
    laps.note("segment");
    comparison.enter(runs);
    save(options, comparison);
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
    const auto add = [&](const std::string& flag, std::string& value, const char* type,
                         const std::string& help) {
        return command->add_option(flag, value, wrapped(help))->type_name(type);
    };
    add("PHOTO", options->photo, "", "JPEG, PNG, TIFF, WebP, HEIC, AVIF, GIF, BMP and more.")->required();
    add("-o,--output", options->picture, "IMAGE",
        "The picture in its class colours: .png, .jpg, .tif or .webp.");
    add("--labels", options->labels, "PNG", "An indexed PNG in which a pixel's index is its class.");
    add("--save-recipe", options->savedRecipe, "FILE",
        "The centres and classes, for \"apply\" and the window.");
    add("--save-palette", options->savedPalette, "FILE", "The class colours: .gpl, .css, .json or .png.");
    add("--save-table", options->table, "CSV",
        "The area and colour of each class, and the place of each region.");
    add("--masks", options->masks, "DIR", "A black and white mask for each class.");
    add("--cutouts", options->cutOuts, "DIR", "A transparent cut-out for each class.");
    add("--mask", options->mask, "IMAGE",
        "Count only where this is light or, if it has transparency, opaque.");
    CLI::Option* palette = add("--palette", options->palette, "FILE",
                               "Map the photo to exactly these colours: .gpl, or a hex value a line.");
    CLI::Option* recipe = add("--recipe", options->recipe, "FILE", "Use the centres and classes of a recipe.")
                              ->excludes(palette);
    addScaleOption(*command, options->scale);
    options->settings.addTo(*command);
    options->settings.addPhotoOptionsTo(*command);
    options->settings.addRegionsTo(*command);
    addTruthOption(*command, options->truths);
    command->get_option("--save-recipe")->excludes("--regions");
    for (const char* flag : {"-a", "-k", "--position-weight", "--budget", "--set", "--pin"}) {
        command->get_option(flag)->excludes(palette)->excludes(recipe);
    }
    recipe->excludes("--color-space");
    palette->excludes("--regions");
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli segment photo.jpg -k 6 -o six-colours.png");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
