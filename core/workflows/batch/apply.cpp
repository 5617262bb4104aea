#include "core/workflows/batch/apply.h"

#include "core/engine/base/parallel.h"
#include "core/engine/base/text.h"
#include "core/engine/classes/light_check.h"
#include "core/engine/teaching/confidence.h"
#include "core/formats/classes/class_table.h"
#include "core/formats/classes/recipe_file.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/batch/areas_table.h"
#include "core/workflows/batch/batch_files.h"
#include "core/workflows/batch/journal.h"
#include "core/workflows/batch/photo_list.h"
#include "core/workflows/exports/count_exports.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"

#include <QCryptographicHash>
#include <QString>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <variant>

namespace swarmseg {
namespace {

/// Writes what a batch keeps of a photo beside its areas, and adds its count to those.
using SaveResults = std::function<void(const Comparison&, PhotoAreas&)>;

void countInto(const ObjectRows& rows, const std::string& key, const Comparison& comparison,
               PhotoAreas& areas, const std::stop_token& cancel)
{
    if (comparison.countPlan) {
        const auto count = comparison.count(cancel);
        count->requireColumnsOfLimits();
        rows.add(tableOf(*count, comparison, areas.file), key, cancel);
        areas.objects = ObjectTally::of(*count->objects);
    }
}

/// Of one finished run.
PhotoAreas areasOfRun(const Comparison& comparison, const Path& file)
{
    const std::string doubt = comparison.doubtOfScale();
    const Run& run = *comparison.contenders[comparison.selected].run;
    const auto confidence = run.findings->confidence();
    return {.file = file,
            .legend = comparison.measuredLegend(comparison.selected),
            .misfit = {.mse = run.partition.mse(),
                       .doubt = confidence ? confidence->meanDoubt(*comparison.picture()) : 0},
            .scale = comparison.scale,
            .hasDoubtfulScale = !doubt.empty(),
            .hasUnreadPages = comparison.input->asPhoto()->photo().facts().pageCount > 1,
            .notice = joinSentences({comparison.input->notice(), doubt})};
}

PhotoAreas measurePhoto(const Recipe& recipe, const SavedProject& project, const SaveResults& saveResults,
                        const BatchOptions& options)
{
    const Path file = fileOf(project.project.subject);
    try {
        const Comparison result = reopen(project, options.cancel);
        PhotoAreas areas = areasOfRun(result, file);
        areas.misfit.movedByLight = shareMovedByLight(recipe, *result.picture());
        areas.positionDropped = recipe.centres() != nullptr &&
                                recipe.centres()->origin.features.usesPosition() &&
                                !result.contenders.front().features().usesPosition();
        const Legend measured = areas.legend;
        areas.legend.classes = recipe.legend().classes;
        for (ShownClass& shown : areas.legend.classes) {
            shown.size = measured.find(shown.id)->size;
            shown.bandMeans = measured.find(shown.id)->bandMeans;
        }
        saveResults(result, areas);

        return areas;
    } catch (const std::exception&) {
        return {.file = file, .failure = currentFailure("measure", file)};
    }
}

/// Masks and truths often lie among the photos.
std::vector<Path> marksOf(const GivenRecipe& given)
{
    std::vector<Path> marks;
    for (const auto& [path, entry] : given.marked) {
        const std::vector<Path> files = filesOf({entry});
        marks.insert(marks.end(), files.begin() + 1, files.end()); // The first is the photo.
    }
    return marks;
}

/// `counted` has each photo that was measured, and its key.
void writeTables(ResultFolder& results, const std::string& table, const PlannedFiles& planned,
                 const std::vector<std::pair<Path, std::string>>& counted)
{
    const ObjectRows rows(results.path());
    if (planned.writesObjects) {
        results.write(objectsName, [&](const Path& file) { rows.writeTable(file, counted); });
    } else {
        rows.forgetAll();
    }
    results.write(areasName, [&](const Path& file) { writeText(file, table); }, planned.originOfTable());
}

/// So that its tables can be traced to it, even if it was never saved.
void keepCopyOf(const Recipe& recipe, ResultFolder& results)
{
    std::error_code ignored;
    if (const Path name = recipeCopyName(recipeIdOf(recipe));
        !std::filesystem::exists(results.path() / name, ignored)) {
        results.write(name, [&](const Path& file) { writeText(file, toText(recipe)); });
    }
}

/// The project's plan, in the classes of another recipe that have the same names.
std::optional<CountPlan> countingIn(const Recipe& recipe, const Project& project)
{
    std::optional<CountPlan> plan = project.countPlanOfBatch();
    if (plan) {
        std::vector<std::string> names;
        for (const ClassId id : plan->classes) {
            const auto lasting = project.classes.lasting.find(id);
            names.push_back(ShownClass{id, lasting != project.classes.lasting.end() ? lasting->second.style
                                                                                    : ClassStyle()}
                                .name());
        }
        plan->classes = classesNamed(names, recipe.legend());
    }
    return plan;
}

} // namespace

std::vector<Path> inputsOfBatch(const Project& project)
{
    if (!project.batch.photos.empty()) {
        return {project.batch.photos};
    }
    std::vector<Path> files;
    std::ranges::transform(photosOf(project), std::back_inserter(files),
                           [](const Shared<PhotoEntry>& entry) { return fileOf(entry->photo); });
    std::erase(files, Path());
    return files;
}

GivenRecipe readRecipeOfBatch(const Project& project, const std::stop_token& cancel)
{
    GivenRecipe given = readRecipeOrProject(project.batch.recipe, cancel);
    if (project.countPlanOfBatch()) {
        given.counting = countingIn(given.recipe, project);
    }
    if (std::ranges::any_of(photosOf(project), [](const Shared<PhotoEntry>& entry) {
            return !entry->photo.areas.empty() || !entry->corrections.empty();
        })) {
        given.notice = joinSentences(
            {given.notice,
             "The areas and corrections of this project are not used, since its batch has another recipe."});
    }
    return given;
}

SavedProject projectOfBatch(const GivenRecipe& given, const Path& photo)
{
    const Recipe& recipe = given.recipe;
    Project project{
        .subject =
            ProjectPhoto{.source = LinkedFile{photo}, .bands = recipe.bandsInPlaceOf({}), .page = given.page},
        .settings = recipe.settings,
        .classes = recipe.toClasses(),
        .scale = recipe.scale,
        .counting = {given.counting.has_value(), given.counting.value_or(CountPlan())}};
    if (const auto marked = given.marked.find(given.marked.empty() ? photo : realPath(photo));
        marked != given.marked.end()) {
        const PhotoEntry& entry = *marked->second;
        project.photo()->source = LinkedFile{photo, std::get<LinkedFile>(entry.photo.source).checksum};
        project.photo()->areas = entry.photo.areas;
        project.photo()->searchedAreas = entry.photo.searchedAreas;
        project.corrections = entry.corrections;
    }
    return {project, recipe.settings};
}

BatchResult applyRecipe(const GivenRecipe& given, const std::vector<Path>& inputs, const Path& folder,
                        const BatchOptions& options)
{
    const PhotoList list = listPhotos(inputs, marksOf(given));
    const std::vector<Path>& photos = list.photos;
    std::vector<Path> protectedFiles = given.files;
    protectedFiles.append_range(photos);
    ResultFolder results(folder, "batch", protectedFiles);
    Journal journal(folder, given.recipe, given.counting);
    if (!results.hasList()) {
        journal.vouchFor(results);
    }

    std::vector<Path> names = labelNames(photos);
    const std::string ofPage = given.page > 0 ? "-" + std::to_string(given.page) : "";
    PlannedFiles planned{journal.recipeKey() + ofPage, photos, {}, options.labels, options.replace,
                         given.counting.has_value()};
    for (std::size_t index = 0; index < photos.size(); ++index) {
        names[index] = labelsName / names[index];
        planned.labels[names[index]] =
            journal.keyOf(*photoAt(projectOfBatch(given, photos[index]).project, 0));
    }
    prepareFolder(results, planned);
    const std::map<Path, std::string> keptFiles = results.files();
    keepCopyOf(given.recipe, results);
    const Provenance provenance{recipeIdOf(given.recipe)};
    const ObjectRows rows(folder);

    std::vector<PhotoAreas> all(photos.size());
    std::mutex mutex;
    std::size_t done = 0;
    forEachOnOneCore(photos.size(), [&](std::size_t index) {
        throwIfCancelled(options.cancel);
        const SavedProject project = projectOfBatch(given, photos[index]);
        const std::string& key = planned.labels.at(names[index]);
        const auto earlier = journal.find(*photoAt(project.project, 0), folder / names[index]);
        const bool isDone = earlier && (!options.labels || keptFiles.contains(names[index])) &&
                            (!given.counting || rows.has(photos[index], key));
        const auto saveResults = [&](const Comparison& result, PhotoAreas& areas) {
            if (options.labels) {
                results.write(
                    names[index],
                    [&](const Path& file) {
                        writeLabels(file, result.scene(0, {}), provenance, options.cancel);
                    },
                    key);
            }
            countInto(rows, key, result, areas, options.cancel);
        };
        all[index] = isDone ? *earlier : measurePhoto(given.recipe, project, saveResults, options);
        all[index].flag = given.countsWhatStandsOut() ? nullptr : flagOf(all[index].misfit, given.recipe);

        const std::scoped_lock lock(mutex);
        if (!isDone && all[index].failure.empty()) {
            journal.add(all[index], key);
        }
        if (options.onPhoto) {
            options.onPhoto(all[index], ++done, photos.size());
        }
    });
    std::vector<std::pair<Path, std::string>> counted;
    for (std::size_t index = 0; index < photos.size(); ++index) {
        if (all[index].objects) {
            counted.emplace_back(photos[index], planned.labels.at(names[index]));
        }
    }
    const auto* mapping = std::get_if<BandMapping>(&given.recipe.bands);
    const AreasTable table{mapping != nullptr && !mapping->clustersPicture ? mapping->names
                                                                           : std::vector<std::string>(),
                           given.recipe.settings.isTaught(), given.counting, provenance};
    writeTables(results, table.textFor(all), planned, counted);
    return {all, list.skipped};
}

PhotoAreas writeAreasOf(const Comparison& comparison, const Path& folder, const BatchOptions& options)
{
    const Path file = comparison.input->file();
    PhotoAreas areas = areasOfRun(comparison, file.empty() ? "picture" : std::filesystem::proximate(file));
    const Path name = labelsName / labelNames({areas.file}).front();
    // No recipe stands for such a run, so its rows do.
    const QByteArray rows = QByteArray::fromStdString(classesCsv(areas.legend, areas.scale));
    const std::string key = QCryptographicHash::hash(rows, QCryptographicHash::Sha1).toHex().toStdString();

    ResultFolder results(folder, "batch", comparison.protectedFiles());
    const PlannedFiles planned{
        key, {areas.file}, {{name, key}}, options.labels, options.replace, comparison.countPlan.has_value()};
    prepareFolder(results, planned);
    appendText(folder / journalName, ""); // It marks the folder as one of results.
    if (options.labels) {
        results.write(
            name,
            [&](const Path& to) {
                writeLabels(to, comparison.scene(comparison.selected, {}), comparison.provenance());
            },
            key);
    }
    countInto(ObjectRows(folder), key, comparison, areas, options.cancel);
    const AreasTable table{areas.legend.bandNames,
                           comparison.contenders[comparison.selected].settings.isTaught(),
                           comparison.countPlan, comparison.provenance()};
    writeTables(results, table.textFor({areas}), planned, {{areas.file, key}});
    return areas;
}

} // namespace swarmseg
