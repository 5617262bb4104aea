#include "core/workflows/batch/apply.h"
#include "app/cli/common_options.h"
#include "app/cli/count_options.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/classes/settings_json.h"
#include "core/workflows/batch/batch_files.h"
#include "core/workflows/project/page_turn.h"
#include "core/workflows/project/project_photos.h"

#include <CLI/CLI.hpp>

#include <optional>
#include <string>
#include <vector>

namespace swarmseg::cli {
namespace {

struct ApplyOptions {
    std::string recipe;
    std::vector<std::string> inputs;
    std::string folder;
    bool labels = false;
    bool replace = false;
    std::optional<int> page;
    SettingsOptions settings;
    CountOptions counting;
    OutputOptions output;
};

/// `inUse` is what a project counts, if anything.
std::optional<CountPlan> planFor(const CountOptions& options, const std::optional<CountPlan>& inUse,
                                 const Legend& legend)
{
    if (!inUse && !options.namesClasses() && !options.isEmpty()) {
        throw InvalidSetting("The options for counting need --objects, to say which class to count.");
    }
    return inUse || options.namesClasses()
               ? std::optional(options.appliedTo(inUse.value_or(CountPlan()), legend))
               : std::nullopt;
}

/// A project without a folder to measure gives its own photo, just as it shows it.
PhotoAreas measureProject(const ApplyOptions& options, SavedProject saved)
{
    if (saved.project.photo() == nullptr) {
        throw Failure("measure", options.recipe, "it is a project on a table");
    }
    if (options.page && *options.page - 1 != saved.project.photo()->page) {
        saved.project.settings = saved.selectedRun;
        pageTurn(saved, *options.page - 1)(saved.project);
        saved.selectedRun = saved.project.settings;
        saved.searches.clear();
    }
    saved.selectedRun = options.settings.one({.settings = saved.selectedRun});
    Comparison comparison = reopen(saved);
    comparison.countPlan =
        planFor(options.counting, comparison.countPlan, comparison.legendWithoutSelection(0));
    saved.project.counting.plan = comparison.countPlan.value_or(CountPlan());
    comparison.countMarks = saved.project.countMarks();
    return writeAreasOf(comparison, options.folder, {.labels = options.labels, .replace = options.replace});
}

BatchResult measure(const ApplyOptions& options)
{
    std::vector<Path> inputs(options.inputs.begin(), options.inputs.end());
    std::optional<GivenRecipe> ofBatch;
    bool labels = options.labels;
    if (inputs.empty()) {
        if (!isProjectName(options.recipe)) {
            throw InvalidSetting("PHOTO is required with a recipe. See --help.");
        }
        const SavedProject saved = readProject(options.recipe);
        const BatchPlan& plan = saved.project.batch;
        if (plan.photos.empty() && photoCount(saved.project) <= 1) {
            return {{measureProject(options, saved)}};
        }
        inputs = inputsOfBatch(saved.project);
        if (!plan.recipe.empty()) {
            ofBatch = readRecipeOfBatch(saved.project);
        }
        labels = labels || plan.labels;
    }
    GivenRecipe given = ofBatch ? *ofBatch : readRecipeOrProject(options.recipe);
    given.recipe.settings = options.settings.one({.settings = given.recipe.settings});
    given.page = options.page.value_or(given.page + 1) - 1;
    given.counting = planFor(options.counting, given.counting, given.recipe.legend());
    printNotice(given.notice);
    ProgressLine line;
    const auto onPhoto = [&](const PhotoAreas&, std::size_t done, std::size_t total) {
        line.show(static_cast<double>(done) / static_cast<double>(total));
    };
    return applyRecipe(given, inputs, options.folder,
                       {.labels = labels, .replace = options.replace, .onPhoto = onPhoto});
}

void run(const ApplyOptions& options)
{
    const Path table = Path(options.folder) / areasName;
    BatchResult result;
    try {
        result = measure(options);
    } catch (const OtherResults& other) {
        throw Failure(std::string(other.what()) + " Choose another folder, or add --replace.");
    }
    const std::vector<PhotoAreas>& all = result.photos;
    printNotice(noticeOf(result.skipped));

    std::vector<std::string> failures;
    for (const PhotoAreas& photo : all) {
        if (!photo.failure.empty()) {
            failures.push_back(photo.failure);
        } else if (photo.flag != nullptr) {
            printNotice(photo.file.string() + ": " + photo.flag->sentence);
        }
        if (!photo.notice.empty()) {
            printNotice(photo.file.string() + ": " + photo.notice);
        }
    }
    if (std::ranges::any_of(all, &PhotoAreas::positionDropped)) {
        printNotice(positionDroppedNotice);
    }
    const auto measured = std::ssize(all) - std::ssize(failures);
    const bool counts =
        std::ranges::any_of(all, [](const PhotoAreas& photo) { return photo.objects.has_value(); });
    const std::int64_t count =
        std::ranges::fold_left(all, std::int64_t{0}, [](std::int64_t sum, const PhotoAreas& photo) {
            return sum + photo.objects.value_or(ObjectTally()).whole.count;
        });
    const Path objects = Path(options.folder) / objectsName;
    if (options.output.json()) {
        QJsonObject json{{"areas", escapedText(table.native()).c_str()},
                         {"measured", qint64{measured}},
                         {"failed", qint64{std::ssize(failures)}},
                         {"skipped", qint64{std::ssize(result.skipped)}}};
        if (counts) {
            json["objects"] = escapedText(objects.native()).c_str();
            json["count"] = qint64{count};
        }
        std::cout << toText(json);
    } else {
        std::cout << "Measured " << measured << " of " << all.size() << " photos into " << table.string()
                  << (counts ? ", and " + std::to_string(count) + " objects into " + objects.string() : "")
                  << (result.skipped.empty()
                          ? ""
                          : "; skipped " + std::to_string(result.skipped.size()) + " more, named above")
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
    command
        ->add_option("RECIPE", options->recipe,
                     "From the window, teach, fit or segment --save-recipe; or a project.")
        ->required()
        ->type_name("");
    command
        ->add_option("PHOTO", options->inputs,
                     wrapped("Photos, or folders of them. For a project, the default is the folder of its "
                             "batch, or else its own photos."))
        ->type_name("");
    command
        ->add_option("-o,--output", options->folder,
                     "The folder for areas.csv. A batch begun there is resumed.")
        ->required()
        ->type_name("DIR");
    command->add_flag("--labels", options->labels, "Also write each photo's labels, into DIR/labels.");
    command->add_flag("--replace", options->replace,
                      "Replace the results of another recipe, or of other photos, in DIR.");
    options->counting.addTo(*command, "--objects",
                            "Also count and measure the objects of this class, into objects.csv. It takes a "
                            "name or a number; several, with commas, are taken as one.");
    addPageOption(*command, options->page);
    options->settings.addSectionTo(*command, Setting::Section::CleanUp);
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli apply leaves.json leaves/ -o results");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
