#include "core/workflows/project/recipe_trial.h"

#include "core/engine/base/numbers.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "core/workflows/teaching/project_lessons.h"

#include <memory>

namespace swarmseg {
namespace {

/// With all that is left out as one class, numbered `leftOut`.
ClassMap everyClassOf(const Legend& legend, const Partition& partition, ClassId leftOut)
{
    std::vector<ClassId> ids = legend.classOfUnits(partition.units.size());
    for (ClassId& id : ids) {
        id = id != 0 && legend.find(id)->style.leftOut ? leftOut : id;
    }
    return partition.unitLabels.regrouped(ids, std::vector<Color>(leftOut));
}

} // namespace

std::string RecipeTrial::difference() const
{
    const bool ofRegions = recipe.settings.find<RegionOptions>() != nullptr;
    return std::string(ofRegions ? "A recipe tells regions apart by colour alone"
                                 : "A recipe goes by colour alone, without position") +
           ", which puts " + rounded(100 * differingShare, 2) +
           "% of this photo's pixels into another class.";
}

RecipeTrial tryRecipe(const Comparison& comparison, const std::stop_token& cancel)
{
    const Run& run = *comparison.contenders[comparison.selected].run;
    const PhotoInput& input = *comparison.input->asPhoto();
    const Legend legend = comparison.legendWithoutSelection(comparison.selected);
    RecipeTrial trial{Recipe::of(run, legend, comparison.classes)};
    if (auto* fixed = trial.recipe.settings.find<FixedCentres>()) {
        fixed->isPalette = false; // It fixes the ranges now.
    }
    trial.recipe.scale = comparison.scaleChoice;
    trial.recipe.bands = input.bandsForRecipe();
    if (!legend.ofRegions && !run.findings->features().usesPosition()) {
        return trial;
    }
    const Partition tried = input.segment(trial.recipe.settings, {cancel}, {}).partition;
    if (run.search() != nullptr || !comparison.classes.recipeMse) {
        trial.recipe.mse = tried.mse();
    }
    const auto leftOut = static_cast<ClassId>(trial.recipe.classes.back().id + 1);
    const Overlap overlap =
        overlapOf(everyClassOf(legend, run.partition, leftOut),
                  everyClassOf(trial.recipe.toClasses().legendOf(tried), tried, leftOut), 1, cancel);
    for (const Overlap::Cell& cell : overlap.cells) {
        trial.differingShare += cell.first != cell.second ? cell.count / overlap.total : 0;
    }
    return trial;
}

void GivenRecipe::takeMarksOf(const Project& project)
{
    files = project.files();
    page = project.photo()->page;
    counting = project.countPlanOfBatch();
    marked.clear();
    for (const Shared<PhotoEntry>& entry : photosOf(project)) {
        if (entry->isMarked() && !fileOf(entry->photo).empty()) {
            marked[realPath(fileOf(entry->photo))] = entry;
        }
    }
}

Comparison reopen(const SavedProject& saved, const std::stop_token& cancel, const Input* earlier)
{
    const auto input = openInput(saved.project.subject, earlier, cancel);
    Project project = saved.project;
    const bool hasLearnt = catchUpOnStrokes(project, *input, cancel);
    const Run run = input->segment(project.withMarks(hasLearnt ? project.settings : saved.selectedRun),
                                   {cancel}, {saved.searchFor(saved.selectedRun)});
    return Comparison::of(project, input, {std::make_shared<Run>(run)});
}

GivenRecipe readRecipeOrProject(const Path& file, const std::stop_token& cancel)
{
    if (!isProjectName(file)) {
        return {readRecipe(file), "", {file}};
    }
    const SavedProject saved = readProject(file);
    if (saved.project.photo() == nullptr) {
        throw Failure("take a recipe from", file, "it is a project on a table");
    }
    const RecipeTrial trial = tryRecipe(reopen(saved, cancel), cancel);
    if (trial.differingShare > 0 && saved.project.classes.isEdited()) {
        throw Failure("take a recipe from", file,
                      "its classes would change. " + trial.difference() +
                          " To see that, choose File > Save Recipe in the window, or run \"segment\" on the "
                          "project with --save-recipe and -o");
    }
    GivenRecipe given{trial.recipe, trial.differingShare > 0 ? trial.difference() : ""};
    given.takeMarksOf(saved.project);
    given.files.push_back(file);

    return given;
}

} // namespace swarmseg
