#include "core/batch/fit.h"
#include "app/cli/common_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/batch/photo_list.h"
#include "core/io/recipe_file.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

struct FitOptions {
    std::vector<std::string> inputs;
    std::string recipe;
    std::optional<Scale> scale;
    SettingsOptions settings;
    OutputOptions output;
};

void run(const FitOptions& options, bool weightGiven)
{
    const Settings settings = options.settings.one();
    if (weightGiven && settings.features.usesPosition()) {
        throw InvalidSetting(
            "Position means nothing from one photo to the next, so fit takes only --position-weight 0.");
    }
    const std::vector<Path> photos = listPhotos({options.inputs.begin(), options.inputs.end()});
    checkOutputs({options.recipe}, photos);
    Recipe recipe = fitRecipe(photos, settings);
    recipe.scale = options.scale;
    writeText(options.recipe, toText(recipe));

    if (!settings.mostK && std::ssize(recipe.legend.classes) < settings.k) {
        printNotice("The photos have too few distinct colours for " + std::to_string(settings.k) +
                    " classes.");
    }
    if (options.output.json()) {
        std::cout << toText(recipe);
        return;
    }
    TextRows rows{{"Class", "Colour", "Share (estimate)"}};
    for (const ShownClass& shown : recipe.legend.classes) {
        rows.push_back({std::to_string(rows.size()), toHex(shown.color),
                        rounded(100 * recipe.legend.share(shown), 3) + "%"});
    }
    printTable(rows);
}

} // namespace

void addFit(CLI::App& app)
{
    const auto options = std::make_shared<FitOptions>();
    CLI::App* command =
        app.add_subcommand("fit", "Make one recipe from the pooled colours of several photos.");
    command->add_option("PHOTO", options->inputs, "Photos, or folders of them.")->required()->type_name("");
    command->add_option("-o,--output", options->recipe, "The recipe to write.")
        ->required()
        ->type_name("RECIPE");
    addScaleOption(*command, options->scale);
    options->settings.addTo(*command);
    options->settings.addPhotoOptionsTo(*command);
    const CLI::Option* weight = command->get_option("--position-weight")->description("Always 0 here.");
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli fit leaves/1.jpg leaves/2.jpg -k 5 -o leaves.json");
    command->callback([options, weight] { run(*options, weight->count() > 0); });
}

} // namespace swarmseg::cli
