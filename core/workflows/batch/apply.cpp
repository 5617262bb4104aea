#include "core/workflows/batch/apply.h"

#include "core/engine/base/parallel.h"
#include "core/engine/base/text.h"
#include "core/engine/classes/light_check.h"
#include "core/engine/teaching/confidence.h"
#include "core/formats/classes/class_table.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/batch/batch_files.h"
#include "core/workflows/batch/journal.h"
#include "core/workflows/batch/photo_list.h"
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

/// Is given the classes of a photo.
using SaveLabels = std::function<void(const Scene&)>;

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

PhotoAreas measurePhoto(const Recipe& recipe, const SavedProject& project, const SaveLabels& saveLabels,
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
        if (options.labels) {
            saveLabels(result.scene(0, {}));
        }

        return areas;
    } catch (const std::exception&) {
        return {.file = file, .failure = currentFailure("measure", file)};
    }
}

std::string flagsOf(const PhotoAreas& photo)
{
    return joinSentences({photo.flag != nullptr ? photo.flag->word : "",
                          photo.hasDoubtfulScale ? "scale" : "", photo.hasUnreadPages ? "pages" : ""});
}

std::string areasCsv(const std::vector<PhotoAreas>& all, const std::vector<std::string>& bandNames,
                     bool isTaught)
{
    const bool hasAreas =
        std::ranges::any_of(all, [](const PhotoAreas& photo) { return !photo.legend.areas.empty(); });
    CsvWriter csv;
    csv.text("file").texts(sizeColumns).text(isTaught ? "doubt" : "rms_distance").text("flag");
    addMeanColumns(csv, bandNames);
    if (hasAreas) {
        csv.text("within");
    }
    csv.endRow();
    for (const PhotoAreas& photo : all) {
        for (const ClassRow& row : rowsOf(photo.legend)) {
            addSizeCells(csv.text(photo.file.string()), row, photo.scale);
            csv.number(isTaught ? std::round(1e4 * photo.misfit.doubt) / 1e4
                                : std::round(100 * std::sqrt(photo.misfit.mse)) / 100)
                .text(flagsOf(photo));
            addMeanCells(csv, row, bandNames.size());
            if (hasAreas) {
                csv.text(row.within);
            }
            csv.endRow();
        }
    }
    return csv.file();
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

void writeTable(ResultFolder& results, const std::string& table, const PlannedFiles& planned)
{
    results.write(areasName, [&](const Path& file) { writeText(file, table); }, planned.originOfTable());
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
        .scale = recipe.scale};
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
    Journal journal(folder, given.recipe);
    if (!results.hasList()) {
        journal.vouchFor(results);
    }

    std::vector<Path> names = labelNames(photos);
    const std::string ofPage = given.page > 0 ? "-" + std::to_string(given.page) : "";
    PlannedFiles planned{journal.recipeKey() + ofPage, photos, {}, options.labels, options.replace};
    for (std::size_t index = 0; index < photos.size(); ++index) {
        names[index] = labelsName / names[index];
        planned.labels[names[index]] =
            journal.keyOf(*photoAt(projectOfBatch(given, photos[index]).project, 0));
    }
    prepareFolder(results, planned);
    const std::map<Path, std::string> keptFiles = results.files();

    std::vector<PhotoAreas> all(photos.size());
    std::mutex mutex;
    std::size_t done = 0;
    forEachOnOneCore(photos.size(), [&](std::size_t index) {
        throwIfCancelled(options.cancel);
        const SavedProject project = projectOfBatch(given, photos[index]);
        const std::string& key = planned.labels.at(names[index]);
        const auto earlier = journal.find(*photoAt(project.project, 0), folder / names[index]);
        const bool isDone = earlier && (!options.labels || keptFiles.contains(names[index]));
        const auto saveLabels = [&](const Scene& scene) {
            results.write(
                names[index], [&](const Path& file) { writeLabels(file, scene, options.cancel); }, key);
        };
        all[index] = isDone ? *earlier : measurePhoto(given.recipe, project, saveLabels, options);
        all[index].flag = flagOf(all[index].misfit, given.recipe);

        const std::scoped_lock lock(mutex);
        if (!isDone && all[index].failure.empty()) {
            journal.add(all[index], key);
        }
        if (options.onPhoto) {
            options.onPhoto(all[index], ++done, photos.size());
        }
    });
    const auto* mapping = std::get_if<BandMapping>(&given.recipe.bands);
    writeTable(results,
               areasCsv(all,
                        mapping != nullptr && !mapping->clustersPicture ? mapping->names
                                                                        : std::vector<std::string>(),
                        given.recipe.settings.isTaught()),
               planned);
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
    const PlannedFiles planned{key, {areas.file}, {{name, key}}, options.labels, options.replace};
    prepareFolder(results, planned);
    appendText(folder / journalName, ""); // It marks the folder as one of results.
    if (options.labels) {
        results.write(
            name, [&](const Path& to) { writeLabels(to, comparison.scene(comparison.selected, {})); }, key);
    }
    writeTable(results,
               areasCsv({areas}, areas.legend.bandNames,
                        comparison.contenders[comparison.selected].settings.isTaught()),
               planned);
    return areas;
}

} // namespace swarmseg
