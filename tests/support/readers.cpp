#include "tests/support/readers.h"

#include "core/base/errors.h"
#include "core/io/class_files.h"
#include "core/io/recipe_file.h"
#include "core/io/runs_csv.h"
#include "core/io/study_json.h"
#include "core/segmentation/table_data.h"
#include "core/study/report.h"
#include "core/table/table_reader.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>

namespace swarmseg::test {
namespace {

void useRecipe(const Recipe& recipe)
{
    static const PhotoData photo(landscape(9, 7));
    const Run run = segment(photo, recipe.settingsFor(*photo.picture()));
    const Legend legend = recipe.edits().legendOf(run);
    legend.applyTo(run.segmentation.labels).all();
    classesCsv(legend, recipe.scale);
    toText(recipe);
}

void useTable(const Path& file)
{
    const TableData table(readTable(file, {}), {.standardize = std::filesystem::file_size(file) % 2 == 0});
    if (!std::isfinite(segment(table, {.k = 3, .budget = 8}).segmentation.sse())) {
        throw std::logic_error("The error of a table is not finite.");
    }
}

void useStudy(const Study& study)
{
    toJson(study);
    StudyResults results;
    for (std::size_t run = 0; run < std::min<std::size_t>(study.runCount(), 20); ++run) {
        results.records[run] = {.values = {{"k", 3}, {"mse", run % 7}}, .trace = {{1, 2}}};
    }
    reportOf(study, results);
}

void useRuns(const QByteArray& content)
{
    static const Study study = readStudy(sourceFile("tests/data/readers/study.json").toStdString());
    const StudyResults results = RunsCsv(study).parse(content.toStdString());
    if (results.records.empty()) {
        throw Refusal("it has no runs");
    }
    reportOf(study, results);
}

} // namespace

int feedToReaders(const QByteArray& content)
{
    static const QTemporaryDir folder;
    writeAll(folder.filePath("input"), content);
    const Path file = folder.filePath("input").toStdString();
    const std::array<std::function<void()>, 5> readers{
        [&] { useRecipe(readRecipe(file)); },
        [&] { useRecipe(Recipe::ofPalette(readPalette(file), ColorSpace::Lab)); }, [&] { useTable(file); },
        [&] { useStudy(readStudy(file)); }, [&] { useRuns(content); }};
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
