#include "tests/support/readers.h"

#include "core/engine/base/errors.h"
#include "core/engine/methods/pins.h"
#include "core/engine/table/table_data.h"
#include "core/formats/classes/class_table.h"
#include "core/formats/classes/palette_file.h"
#include "core/formats/classes/recipe_file.h"
#include "core/formats/files/result_folder.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/tables/table_reader.h"
#include "core/workflows/batch/journal.h"
#include "core/workflows/exports/exports.h"
#include "core/workflows/project/recipe_trial.h"
#include "core/workflows/study/objective.h"
#include "core/workflows/study/report.h"
#include "core/workflows/study/runs_csv.h"
#include "core/workflows/study/study_json.h"
#include "tests/support/evaluation_log.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>
#include <filesystem>

namespace swarmseg::test {
namespace {

void useRecipe(const Recipe& recipe)
{
    static const PhotoData photo(landscape(9, 7));
    const Run run = segment(photo, recipe.settings);
    const Legend legend = recipe.toClassesOn(photo).legendOf(run.partition);
    legend.labelsOf(run.partition).all();
    classesCsv(legend, scaleOf(recipe.scale, {}).scale);
    toText(recipe);
}

/// On a photo of its own, since a damaged path must not lead to just any file.
void useProject(SavedProject saved)
{
    ProjectPhoto* photo = saved.project.photo();
    if (photo == nullptr) {
        return;
    }
    photo->source = pasted(landscape(40, 30)).source;
    if (!linksOf(saved.project.subject).empty()) {
        return;
    }
    if (auto* search = saved.selectedRun.find<Clusters>();
        search != nullptr && !saved.searchFor(saved.selectedRun)) {
        *search = {.k = 3, .budget = 8};
    }
    const Comparison comparison = reopen(saved);
    comparison.contenders.front().classes.value_or(ClassMap()).all();
    classesCsv(comparison.contenders.front().legend, comparison.scale);
    toText(tryRecipe(comparison).recipe);
    saved.project.liveRuns();
    if (comparison.countPlan) {
        comparison.count();
    }
}

void useTable(const Path& file)
{
    const TableData table(readTable(file, {}), std::filesystem::file_size(file) % 2 == 0);
    if (!std::isfinite(runClusters(table, {.k = 3, .budget = 8}).partition.sse())) {
        throw std::logic_error("The error of a table is not finite.");
    }
}

void useStudy(const Study& study)
{
    toJson(study, "/");
    StudyResults results;
    for (std::size_t run = 0; run < std::min<std::size_t>(study.runCount(), 20); ++run) {
        results.records[run] = {.values = {{"k", 3}, {"mse", run % 7}}, .trace = {{1, 2}}};
    }
    reportOf(study, results);
}

void useRuns(const QByteArray& content)
{
    static const Study study = readStudy(sourceFile("tests/data/readers/study.json").toStdString());
    const StudyResults results = RunsCsv(study, "/").parse(content.toStdString());
    if (results.records.empty()) {
        throw Refusal("it has no runs");
    }
    reportOf(study, results);
}

void useObjectiveLine(const QByteArray& line)
{
    Search search(evenCloud(), {2, 1, 5});
    if (Objective(search, 5).answer(line).value_or(QJsonObject()).contains("error")) {
        throw Refusal("it is no request");
    }
}

void useImage(const Path& file)
{
    const PhotoData photo(readImage(file).develop());
    scaleOf({}, photo.photo().facts());
}

/// The progress of a batch, and the list of a result folder. "@KEY@" stands for the key that would match.
void useBookkeeping(const QByteArray& content)
{
    static const QTemporaryDir folder;
    static const Recipe recipe = readRecipe(sourceFile("tests/data/released/0.1.0/plain.json").toStdString());
    const Path path = folder.path().toStdString();
    const PhotoEntry photo{{LinkedFile{"/photo.png"}}};
    writeAll(folder.filePath(".progress"), "");
    const std::string key = Journal(path, recipe, {}).keyOf(photo);
    writeAll(folder.filePath(".progress"), QByteArray(content).replace("@KEY@", key.c_str()));
    writeAll(folder.filePath(".swarmseg-batch"), content);
    const Journal journal(path, recipe, {});
    ResultFolder results(path, "batch", {});
    journal.vouchFor(results);
    if (!journal.find(photo, {})) {
        throw Refusal("it has no entry for the photo");
    }
}

/// The values of options, one to a line. Each goes to every parser.
void useOptionValues(const QByteArray& content)
{
    const std::array<std::function<void(const std::string&)>, 6> parsers{
        [](const std::string& text) { parseBandList(text, {"DAPI", "GFP", "3"}); },
        parseRange,
        parsePin,
        parseScale,
        parseLimit,
        [](const std::string& text) { Clusters().setK(text); }};
    const QByteArrayList lines = content.split('\n');
    for (const QByteArray& line : lines.first(std::min<qsizetype>(lines.size(), 8))) {
        for (const auto& parse : parsers) {
            try {
                parse(line.toStdString());
            } catch (const InvalidSetting&) {
                continue;
            }
        }
    }
}

} // namespace

int feedToReaders(const QByteArray& content)
{
    static const QTemporaryDir folder;
    writeAll(folder.filePath("input"), content);
    const Path file = folder.filePath("input").toStdString();
    useOptionValues(content);
    const std::array<std::function<void()>, 9> readers{
        [&] { useImage(file); },
        [&] { useBookkeeping(content); },

        [&] { useObjectiveLine(content); },
        [&] { useProject(readProject(file)); },
        [&] { useRecipe(readRecipe(file)); },
        [&] { useRecipe(Recipe::ofPalette(readPalette(file), ColorSpace::Lab)); },
        [&] { useTable(file); },
        [&] { useStudy(readStudy(file)); },
        [&] { useRuns(content); }};
    return static_cast<int>(std::ranges::count_if(readers, [](const auto& read) {
        try {
            read();
            return true;
        } catch (const Failure&) {
            return false;
        } catch (const Refusal&) {
            return false;
        }
    }));
}

} // namespace swarmseg::test
