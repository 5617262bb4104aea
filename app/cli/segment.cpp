#include "app/cli/common_options.h"
#include "app/cli/export_options.h"
#include "app/cli/one_photo.h"
#include "app/cli/run_text.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/formats/classes/palette_file.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/exports/exports.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "core/workflows/project/recipe_trial.h"
#include "core/workflows/teaching/project_lessons.h"

#include <CLI/CLI.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace swarmseg::cli {
namespace {

struct SegmentOptions {
    std::string input;
    std::string foundPhoto;
    std::string mask;
    std::string palette;
    std::string recipe;
    std::string savedRecipe;
    std::string savedProject;
    ExportOptions exports;
    std::vector<std::string> truths;
    std::optional<ScaleChoice> scale;
    BandRequest bands;
    SettingsOptions settings;
    OutputOptions output;
};

/// With everything that the options say but the recipe and the settings.
SavedProject startingProject(const SegmentOptions& options)
{
    const bool isProject = isProjectName(options.input);
    SavedProject saved =
        isProject ? readProject(options.input) : SavedProject{{ProjectPhoto{LinkedFile{options.input}}}};
    Project& project = saved.project;
    if (project.photo() == nullptr) {
        throw Failure("segment", options.input, "it is a project on a table, which \"table\" takes");
    }
    if (!options.foundPhoto.empty()) {
        const auto* link = std::get_if<LinkedFile>(&project.photo()->source);
        if (!isProject || link == nullptr) {
            throw InvalidSetting("--photo is for a project that refers to the file of a photo.");
        }
        saved.relink(*link, options.foundPhoto);
    }

    if (saved.selectedRun != project.settings) {
        project.switchTo(saved.selectedRun.method);
        project.settings = saved.selectedRun;
        project.lineup.comparing = false;
    }
    if (!isProject && !options.savedRecipe.empty()) { // A recipe cannot use position.
        project.settings.find<Clusters>()->features.positionWeight = 0;
    }
    if (!options.mask.empty()) {
        std::vector<Area> areas = project.photo()->areas;
        std::erase_if(areas, [](const Area& area) { return !area.excluded; });
        areas.push_back({LinkedFile{options.mask}});
        project.setAreas(areas);
        if (!project.classes.isEdited()) { // The search now sees other pixels.
            saved.searches.clear();
        }
    }
    if (!options.bands.isEmpty()) {
        saved.searches.clear();
    }
    addTruths(options.truths, project);
    return saved;
}

std::optional<GivenRecipe> givenRecipe(const SegmentOptions& options, const Project& project)
{
    if (!options.palette.empty()) {
        const ColorSpace space = project.settings.searchOrOrigin().features.colorSpace;
        return GivenRecipe{Recipe::ofPalette(readPalette(options.palette), space), "", {options.palette}};
    }
    return options.recipe.empty() ? std::nullopt : std::optional(readRecipeOrProject(options.recipe));
}

/// Refuses wrong names before any work, and returns the files that must stay as they are.
std::vector<Path> protectedInputs(const SegmentOptions& options, const Project& project,
                                  const std::optional<GivenRecipe>& recipe)
{
    std::vector<Path> inputs = project.linkedFiles();
    if (recipe) {
        inputs.insert(inputs.end(), recipe->files.begin(), recipe->files.end());
    }
    std::vector<Path> outputs = options.exports.checkedFiles();
    outputs.emplace_back(options.savedRecipe);
    checkNames(outputs, options.savedProject, options.input, inputs);
    inputs.insert(inputs.end(), {options.input, project.batch.recipe});
    inputs.append_range(project.recipeFiles);
    checkOutputs(outputs, inputs);
    return inputs;
}

void takeSettings(const SegmentOptions& options, const PhotoInput& input, Project& project)
{
    const Settings settings = options.settings.one(project);
    project.switchTo(settings.method);
    project.settings = settings;
    project.scale = options.scale ? madeOn(*options.scale, input.photo().facts()) : project.scale;
}

Comparison runOnce(const SavedProject& saved, const std::shared_ptr<const Input>& input)
{
    return Comparison::of(
        saved.project, input,
        raceWithProgress(*input, {saved.project.withMarks(saved.project.settings)}, saved.searches));
}

/// If the recipe would class some pixels otherwise, every output shows what it does instead.
Recipe recipeShownBy(Comparison& comparison, SavedProject& saved)
{
    const RecipeTrial trial = tryRecipe(comparison);
    if (trial.differingShare > 0) {
        printNotice(trial.difference() + " The results are those of the recipe.");
        saved.project.showOwnRecipe(trial.recipe, *comparison.input->asPhoto());
        comparison = runOnce(saved, comparison.input);
    }
    return trial.recipe;
}

void saveProject(const Path& file, SavedProject saved, const Run& run)
{
    saved.selectedRun = saved.project.settings;
    if (run.search() != nullptr && !saved.searchFor(run.settings)) {
        saved.searches.push_back(run.findings->search());
    }
    writeProject(file, saved);
}

void run(const SegmentOptions& options)
{
    SavedProject saved = startingProject(options);
    Project& project = saved.project;
    const std::optional<GivenRecipe> recipe = givenRecipe(options, project);
    const std::vector<Path> inputs = protectedInputs(options, project, recipe);
    options.settings.one(recipe ? Project{.settings = recipe->recipe.settings}
                                : project); // Refuses wrong ones early.
    if (recipe) {
        printNotice(recipe->notice);
        project.takeBandsOf(recipe->recipe);
        if (classesInUse(project).empty()) {
            project.classes = {}; // The recipe's replace them, so they need not follow to another page.
        }
    }

    Laps laps;
    const std::shared_ptr<const Input> input = openWhileWorkersStart(options.bands, project);
    laps.note("load");
    if (recipe) {
        project.useRecipe(recipe->recipe, *input->asPhoto());
        project.noteRecipeFiles(recipe->files);
    }
    takeSettings(options, *input->asPhoto(), project);
    catchUpOnStrokes(project, *input);
    Comparison comparison = runOnce(saved, input);
    laps.note("segment");

    if (!options.savedRecipe.empty()) {
        writeText(options.savedRecipe, toText(recipeShownBy(comparison, saved)));
    }
    comparison.sourceFiles = inputs;
    comparison.countPlan.reset(); // Objects are for "count".
    options.exports.write(comparison);
    if (!options.savedProject.empty()) {
        saveProject(options.savedProject, saved, *comparison.contenders.front().run);
    }
    laps.note("save");
    printNotice(input->notice());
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
    add("PHOTO", options->input, "", "JPEG, PNG, TIFF, WebP, HEIC, AVIF, GIF, BMP and more, or a project.")
        ->required();
    options->exports.addTo(*command,
                           [](const Export& what) { return what.needs != Export::Needs::CountedObjects; });
    options->exports.addViewTo(*command);
    add("--save-recipe", options->savedRecipe, "FILE",
        "The centres and classes, for \"apply\" and the window. The default position weight becomes 0.");
    add("--save-project", options->savedProject, "FILE",
        "All of it as a .swarmseg file, to go on with later.");
    add("--photo", options->foundPhoto, "FILE",
        "For a project whose photo has moved or changed: the file to take.");
    add("--mask", options->mask, "IMAGE",
        "Count only where this is light or, if it has transparency, opaque.");
    CLI::Option* palette = add("--palette", options->palette, "FILE",
                               "Map the photo to exactly these colours: .gpl, or a hex value a line.");
    CLI::Option* recipe =
        add("--recipe", options->recipe, "FILE", "Use the classes of a recipe or a project, taught or not.")
            ->excludes(palette);
    addBandOptions(*command, options->bands);
    recipe->excludes("--bands", "--show", "--range");
    palette->excludes("--bands", "--show", "--range");
    addScaleOption(*command, options->scale);
    options->settings.addTo(*command);
    options->settings.addPhotoOptionsTo(*command);
    options->settings.addRegionsTo(*command);
    addTruthOption(*command, options->truths);
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli segment photo.jpg -k 6 -o six-colours.png");
    command->callback([options] { run(*options); });
}

} // namespace swarmseg::cli
