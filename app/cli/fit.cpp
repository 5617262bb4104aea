#include "core/workflows/batch/fit.h"
#include "app/cli/common_options.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/batch/photo_list.h"

#include <CLI/CLI.hpp>
#include <optional>
#include <vector>

namespace swarmseg::cli {
namespace {

struct FitOptions {
    std::vector<std::string> inputs;
    std::string recipe;
    std::optional<ScaleChoice> scale;
    BandRequest bands;
    SettingsOptions settings;
    OutputOptions output;
};

void run(const FitOptions& options)
{
    const Settings settings = options.settings.one();
    const Clusters& search = settings.searchOrOrigin();
    if (search.features.rawPosition || search.features.positionWeight > 0) {
        throw InvalidSetting(
            "Position means nothing from one photo to the next, so fit takes only --position-weight 0.");
    }
    const auto [photos, skipped] = listPhotos({options.inputs.begin(), options.inputs.end()});
    printNotice(noticeOf(skipped));
    for (const Path& photo : photos) {
        checkOutputs({options.recipe},
                     isProjectName(photo) ? readProject(photo).project.files() : std::vector<Path>());
    }
    checkOutputs({options.recipe}, photos);
    const auto [recipe, legend] =
        fitRecipe(photos, search, settings.cleanup, options.bands, options.scale.value_or(ScaleChoice()));
    writeText(options.recipe, toText(recipe));

    if (!search.maxK && std::ssize(legend.classes) < search.k) {
        printNotice("The photos have too few distinct colours for " + std::to_string(search.k) + " classes.");
    }
    if (options.output.json()) {
        std::cout << toText(recipe);
        return;
    }
    TextRows rows{{"Class", "Colour", "Share (estimate)"}};
    for (const ShownClass& shown : legend.classes) {
        rows.push_back(
            {std::to_string(rows.size()), toHex(shown.color), rounded(100 * legend.share(shown), 3) + "%"});
    }
    printTable(rows);
}

} // namespace

void addFit(CLI::App& app)
{
    const auto options = std::make_shared<FitOptions>();
    CLI::App* command =
        app.add_subcommand("fit", "Make one recipe from the pooled colours of several photos.");
    command->add_option("PHOTO", options->inputs, "Photos or projects, or folders of photos.")
        ->required()
        ->type_name("");
    command->add_option("-o,--output", options->recipe, "The recipe to write.")
        ->required()
        ->type_name("RECIPE");
    addScaleOption(*command, options->scale);
    addBandOptions(*command, options->bands);
    options->settings.addTo(*command);
    options->settings.addPhotoOptionsTo(*command);
    command->get_option("--position-weight")->description("Always 0 here.");
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli fit leaves/1.jpg leaves/2.jpg -k 5 -o leaves.json");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
