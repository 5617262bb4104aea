#include "app/cli/common_options.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/batch/photo_list.h"
#include "core/workflows/teaching/teach_files.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

struct TeachOptions {
    std::vector<std::string> inputs;
    std::string strokes;
    std::vector<std::string> names;
    std::string recipe;
    std::optional<ScaleChoice> scale;
    BandRequest bands;
    SettingsOptions settings;
    OutputOptions output;
};

void printTaught(const TaughtRecipe& taught, std::size_t photos, bool asJson)
{
    const auto& accuracies = taught.accuracy.ofClass;
    const bool allowsForLight = taught.recipe.settings.find<Taught>()->model->allowsForLight;
    QJsonArray classes;
    TextRows rows{{"Class", "Colour", "Right on held-out strokes"}};
    for (const ShownClass& shown : taught.recipe.legend().classes) {
        const bool isTested = accuracies.contains(shown.id);
        classes.append(QJsonObject{{"id", shown.id},
                                   {"name", textJson(shown.name())},
                                   {"held_out_accuracy", isTested ? accuracies.at(shown.id) : QJsonValue()}});
        rows.push_back(
            {std::to_string(shown.id) + " " + shown.style.name, toHex(shown.color),
             isTested ? rounded(100 * accuracies.at(shown.id), 3) + "%" : "needs a second stroke"});
    }
    if (asJson) {
        std::cout << toText(QJsonObject{{"photos", static_cast<qint64>(photos)},
                                        {"classes", classes},
                                        {"allows_for_light", allowsForLight}});
        return;
    }
    printTable(rows);
    std::cout << "Taught on " << photos << (photos == 1 ? " photo. " : " photos. ")
              << (allowsForLight ? "The recipe allows for a change of light.\n"
                                 : "Brightness counts as it is.\n");
}

void run(const TeachOptions& options)
{
    const Settings settings = options.settings.one({.settings = {Teaching()}});
    const auto [photos, skipped] = listPhotos({options.inputs.begin(), options.inputs.end()});
    printNotice(noticeOf(skipped));
    const auto [painted, unpainted] = matchStrokes(photos, options.strokes);
    std::vector<Path> inputs = photos;
    std::ranges::transform(painted, std::back_inserter(inputs), &PaintedFile::strokes);
    checkOutputs({options.recipe}, inputs);
    if (!unpainted.empty()) {
        printNotice("No strokes were found for " + inQuotes(unpainted.front().string()) +
                    (unpainted.size() > 1 ? " and " + std::to_string(unpainted.size() - 1) + " more" : "") +
                    ", so only the others teach.");
    }
    const TaughtRecipe taught = [&] {
        ProgressLine line;
        return teachRecipe(painted, {options.names, settings.find<TeachingOptions>()->light, settings.cleanup,
                                     options.bands, options.scale.value_or(ScaleChoice()),
                                     [&](double share) { line.show(share); }});
    }();
    writeText(options.recipe, toText(taught.recipe));
    printTaught(taught, painted.size(), options.output.json());
}

} // namespace

void addTeach(CLI::App& app)
{
    const auto options = std::make_shared<TeachOptions>();
    CLI::App* command = app.add_subcommand("teach", "Make a recipe from strokes, or masks, of each class.");
    command->add_option("PHOTO", options->inputs, "Photos, or folders of them.")->required()->type_name("");
    command
        ->add_option(
            "--strokes", options->strokes,
            wrapped("A pixel's index or grey value is its class, and 0 is unmarked. Those in a folder "
                    "are matched to the photos by stem."))
        ->required()
        ->type_name("PNG|FOLDER");
    command->add_option("--names", options->names, "Of the classes 1, 2 and so on.")
        ->type_name("A,B,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform([](const std::string& name) { return CLI::detail::trim_copy(name); });
    command->add_option("-o,--output", options->recipe, "The recipe to write.")
        ->required()
        ->type_name("RECIPE");
    options->settings.addSectionTo(*command, Setting::Section::Teaching);
    options->settings.addSectionTo(*command, Setting::Section::CleanUp);
    addScaleOption(*command, options->scale);
    addBandOptions(*command, options->bands);
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli teach leaves/ --strokes strokes/ --names backdrop,leaf,lesion -o "
                    "leaves.json");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
