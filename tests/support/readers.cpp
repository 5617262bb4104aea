#include "tests/support/readers.h"

#include "core/engine/base/errors.h"
#include "core/engine/table/table_data.h"
#include "core/formats/classes/class_table.h"
#include "core/formats/classes/palette_file.h"
#include "core/formats/classes/recipe_file.h"
#include "core/formats/tables/table_reader.h"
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

} // namespace

int feedToReaders(const QByteArray& content)
{
    static const QTemporaryDir folder;
    writeAll(folder.filePath("input"), content);
    const Path file = folder.filePath("input").toStdString();
    const std::array<std::function<void()>, 7> readers{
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
