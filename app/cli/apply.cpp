#include "core/batch/apply.h"
#include "app/cli/common_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/recipe_file.h"
#include "core/io/settings_json.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

struct ApplyOptions {
    std::string recipe;
    std::vector<std::string> inputs;
    std::string folder;
    bool labels = false;
    CleanupOptions cleanup;
    OutputOptions output;
};

void run(const ApplyOptions& options)
{
    Recipe recipe = readRecipe(options.recipe);
    recipe.settings.cleanup = options.cleanup.over(recipe.settings.cleanup);
    const Path table = Path(options.folder) / "areas.csv";
    checkOutputs({table}, {options.recipe});
    const std::vector<PhotoAreas> all = [&] {
        ProgressLine line;
        const auto onPhoto = [&](const PhotoAreas&, std::size_t done, std::size_t total) {
            line.show(static_cast<double>(done) / static_cast<double>(total));
        };
        return applyRecipe(recipe, {options.inputs.begin(), options.inputs.end()}, options.folder,
                           {.labels = options.labels, .onPhoto = onPhoto});
    }();

    std::vector<std::string> failures;
    for (const PhotoAreas& photo : all) {
        if (!photo.failure.empty()) {
            failures.push_back(photo.failure);
        } else if (photo.isFar(recipe)) {
            printNotice("The colours of " + inQuotes(photo.file.string()) + " lie far from every centre.");
        }
    }
    if (std::ranges::any_of(all, &PhotoAreas::positionDropped)) {
        printNotice(Recipe::positionNotice);
    }
    const auto measured = std::ssize(all) - std::ssize(failures);
    if (options.output.json()) {
        std::cout << toText(QJsonObject{{"areas", table.c_str()},
                                        {"measured", qint64{measured}},
                                        {"failed", qint64{std::ssize(failures)}}});
    } else {
        std::cout << "Measured " << measured << " of " << all.size() << " photos into " << table.string()
                  << '\n';
    }
    if (!failures.empty()) {
        throw Failure("Some photos are missing from the table.\n" + join(failures, "\n"));
    }
}

} // namespace

void addApply(CLI::App& app)
{
    const auto options = std::make_shared<ApplyOptions>();
    CLI::App* command =
        app.add_subcommand("apply", "Measure the area of each class of a recipe in many photos.");
    command->add_option("RECIPE", options->recipe, "From the window, fit, or segment --save-recipe.")
        ->required()
        ->type_name("");
    command->add_option("PHOTO", options->inputs, "Photos, or folders of them.")->required()->type_name("");
    command
        ->add_option("-o,--output", options->folder,
                     "The folder for areas.csv. A batch begun there is resumed.")
        ->required()
        ->type_name("DIR");
    command->add_flag("--labels", options->labels, "Also write each photo's labels, into DIR/labels.");
    options->cleanup.addTo(*command);
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli apply leaves.json leaves/ -o results");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
