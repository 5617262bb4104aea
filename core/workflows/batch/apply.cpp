#include "core/workflows/batch/apply.h"

#include "core/engine/base/parallel.h"
#include "core/formats/classes/class_table.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/batch/journal.h"
#include "core/workflows/batch/photo_list.h"

#include <QBuffer>
#include <QFile>
#include <QString>
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <mutex>
#include <optional>

namespace swarmseg {
namespace {

void writeBatchLabels(const Path& file, const Scene& scene, const std::stop_token& cancel)
{
    createFolder(file.parent_path());
    writeLabels(file, scene, cancel);
}

PhotoAreas measurePhoto(const Recipe& recipe, const SavedProject& project, const Path& labels,
                        const BatchOptions& options)
{
    const Path file = fileOf(project.project.subject);
    try {
        const Comparison result = reopen(project, options.cancel);
        const Contender& only = result.contenders.front();
        PhotoAreas areas{.file = file,
                         .legend = recipe.legend(),
                         .mse = only.run->partition.mse(),
                         .positionDropped = recipe.centres().origin.features.usesPosition() &&
                                            !only.features().usesPosition()};
        for (ShownClass& shown : areas.legend.classes) {
            shown.size = only.legend.find(shown.id)->size;
        }
        areas.legend.areas = only.legend.areas;
        if (!labels.empty()) {
            writeBatchLabels(labels, result.scene(0, {}), options.cancel);
        }
        if (options.thumbnails) {
            QBuffer buffer(&areas.thumbnail);
            toThumbnail(result.scene(0, {}), {96, 64}).save(&buffer, "PNG");
        }
        return areas;
    } catch (const Failure& failure) {
        return {.file = file, .failure = failure.what()};
    }
}

bool isFar(const Recipe& recipe, double mse)
{
    constexpr double noise = 5; // Even a recipe that fitted its own photo exactly must allow this much.
    return recipe.mse && std::sqrt(mse) > 2 * std::sqrt(*recipe.mse) + noise;
}

std::string areasCsv(const std::vector<PhotoAreas>& all, const std::optional<Scale>& scale)
{
    const bool hasAreas =
        std::ranges::any_of(all, [](const PhotoAreas& photo) { return !photo.legend.areas.empty(); });
    CsvWriter csv;
    csv.text("file").texts(sizeColumns).text("rms_distance").text("flag");
    if (hasAreas) {
        csv.text("within");
    }
    csv.endRow();
    for (const PhotoAreas& photo : all) {
        for (const ClassRow& row : rowsOf(photo.legend)) {
            addSizeCells(csv.text(photo.file.string()), row, scale);
            csv.number(std::round(100 * std::sqrt(photo.mse)) / 100).text(photo.isFar ? "far" : "");
            if (hasAreas) {
                csv.text(row.within);
            }
            csv.endRow();
        }
    }
    return csv.file();
}

/// Where the labels of each photo go, which is nowhere unless they are asked for; then the table.
std::vector<Path> prepareOutputs(const std::vector<Path>& photos, std::vector<Path> protectedFiles,
                                 const Path& folder, bool labels)
{
    std::vector<Path> outputs = labelNames(photos);
    for (Path& output : outputs) {
        output = labels ? folder / "labels" / output : Path();
    }
    outputs.push_back(folder / "areas.csv");
    protectedFiles.insert(protectedFiles.end(), photos.begin(), photos.end());
    checkOutputs(outputs, protectedFiles);
    createFolder(folder);
    return outputs;
}

} // namespace

SavedProject projectOfBatch(const GivenRecipe& given, const Path& photo)
{
    ProjectPhoto subject{LinkedFile{photo}, given.recipe.whiteLevelToRead()};
    std::error_code ignored;
    if (given.marked && std::filesystem::equivalent(fileOf(*given.marked), photo, ignored)) {
        subject.areas = given.marked->areas;
        subject.searchedAreas = given.marked->searchedAreas;
    }
    const Recipe& recipe = given.recipe;
    return {{.subject = subject,
             .settings = recipe.settings,
             .classes = recipe.toClasses(),
             .scale = recipe.scale},
            recipe.settings};
}

std::vector<PhotoAreas> applyRecipe(const GivenRecipe& given, const std::vector<Path>& inputs,
                                    const Path& folder, const BatchOptions& options)
{
    std::vector<Path> photos = listPhotos(inputs, folder);
    if (given.marked && photos.size() > 1) { // Masks and truths often lie among the photos.
        std::vector<Path> marks = Project{*given.marked}.linkedFiles();
        std::erase(marks, fileOf(*given.marked));
        std::erase_if(photos, [&](const Path& photo) {
            return std::ranges::count(marks, std::filesystem::absolute(photo).lexically_normal()) > 0;
        });
    }
    const std::vector<Path> outputs = prepareOutputs(photos, given.files, folder, options.labels);
    Journal journal(folder / ".progress", given.recipe);
    std::vector<PhotoAreas> all(photos.size());
    std::mutex mutex;
    std::size_t done = 0;
    forEachOnOneCore(photos.size(), [&](std::size_t index) {
        throwIfCancelled(options.cancel);
        const SavedProject project = projectOfBatch(given, photos[index]);
        const QString key = journal.keyOf(*project.project.photo(), outputs[index], options.thumbnails);
        const auto earlier = journal.find(photos[index], key);
        const bool isDone = earlier && (!options.labels || QFile::exists(outputs[index]));
        all[index] = isDone ? *earlier : measurePhoto(given.recipe, project, outputs[index], options);
        all[index].isFar = isFar(given.recipe, all[index].mse);

        const std::scoped_lock lock(mutex);
        if (!isDone && all[index].failure.empty()) {
            journal.add(all[index], key);
        }
        if (options.onPhoto) {
            options.onPhoto(all[index], ++done, photos.size());
        }
    });
    writeText(outputs.back(), areasCsv(all, given.recipe.scale));
    return all;
}

PhotoAreas writeAreasOf(const Comparison& comparison, const Path& folder, bool labels)
{
    const Contender& selected = comparison.contenders[comparison.selected];
    const Path file = comparison.input->file();
    PhotoAreas areas{file.empty() ? "picture" : std::filesystem::proximate(file), selected.legend,
                     selected.run->partition.mse()};
    const std::vector<Path> outputs = prepareOutputs({areas.file}, comparison.protectedFiles, folder, labels);
    if (labels) {
        writeBatchLabels(outputs.front(), comparison.scene(comparison.selected, {}), {});
    }
    writeText(outputs.back(), areasCsv({areas}, comparison.scale));
    return areas;
}

} // namespace swarmseg
