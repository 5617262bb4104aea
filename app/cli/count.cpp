#include "app/cli/common_options.h"
#include "app/cli/count_options.h"
#include "app/cli/export_options.h"
#include "app/cli/one_photo.h"
#include "app/cli/run_text.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/numbers.h"
#include "core/engine/base/parallel.h"
#include "core/engine/base/text.h"
#include "core/workflows/batch/apply.h"
#include "core/workflows/exports/count_exports.h"
#include "core/workflows/project/photo_input.h"

#include <CLI/CLI.hpp>

namespace swarmseg::cli {
namespace {

struct CountCommand {
    std::vector<std::string> inputs;
    std::string recipeFile;
    std::string mask;
    std::optional<ScaleChoice> scale;
    BandRequest bands;
    CountOptions counting;
    ExportOptions exports;
    OutputOptions output;

    std::optional<GivenRecipe> recipe() const;
    SavedProject projectOn(const Path& file, const std::optional<GivenRecipe>& given) const;
    /// With its count. It makes a run only if classes are counted.
    Comparison counted(SavedProject saved, const std::shared_ptr<const Input>& input, bool hasRecipe) const;
    void countOne() const;
    void countMany() const;
};

std::optional<GivenRecipe> CountCommand::recipe() const
{
    if (recipeFile.empty()) {
        return std::nullopt;
    }
    GivenRecipe given = readRecipeOrProject(recipeFile);
    if (!given.counting && !counting.namesClasses()) {
        throw InvalidSetting("With a recipe, --class must say which class to count.");
    }
    given.counting = counting.appliedTo(given.counting.value_or(CountPlan()), given.recipe.legend());
    given.page = bands.page.value_or(given.page + 1) - 1;
    printNotice(given.notice);
    return given;
}

SavedProject CountCommand::projectOn(const Path& file, const std::optional<GivenRecipe>& given) const
{
    if (isProjectName(file) ? given.has_value() : counting.namesClasses() && !given) {
        throw InvalidSetting("--class needs either a photo with --recipe, or a project.");
    }
    SavedProject saved = given ? projectOfBatch(*given, file) : projectFor(file, {});
    Project& project = saved.project;
    if (project.photo() == nullptr) {
        throw Failure("count in", file, "it is a table, and not a photo");
    }
    if (project.isSelecting() && counting.namesClasses()) {
        throw InvalidSetting("This project selects objects, so those are counted, and --class has no say.");
    }
    if (!mask.empty()) {
        project.photo()->areas.push_back({LinkedFile{mask}});
    }
    if (!bands.isEmpty()) { // A search would now see other values.
        saved.searches.clear();
    }
    project.counting.isOn = true;
    return saved;
}

Comparison CountCommand::counted(SavedProject saved, const std::shared_ptr<const Input>& input,
                                 bool hasRecipe) const
{
    Project& project = saved.project;
    project.scale = scale ? madeOn(*scale, input->asPhoto()->photo().facts()) : project.scale;
    const bool needsRun = counting.namesClasses() || !project.countsWhatStandsOut();
    Comparison comparison = needsRun ? reopen(saved, {}, input.get()) : Comparison{input};
    if (!hasRecipe) {
        project.counting.plan = counting.appliedTo(
            project.counting.plan, needsRun ? comparison.legendWithoutSelection(0) : Legend());
    }
    comparison.follow(project);
    comparison.lastCount = comparison.count();
    comparison.lastCount->requireColumnsOfLimits();
    return comparison;
}

QJsonObject countJson(const Comparison& comparison)
{
    const Count& count = *comparison.lastCount;
    return {{"file", escapedText(comparison.input->file().native()).c_str()},
            {"count", static_cast<qint64>(count.objects->count())},
            {"class", escapedText(count.task.name).c_str()},
            {"typical_pixels", count.found->typicalArea}};
}

/// The least, the median and the greatest of the main measures.
void printCount(const CountedObjects& objects)
{
    std::cout << objects.count() << (objects.count() == 1 ? " object\n" : " objects\n");
    TextRows rows{{"", "Least", "Median", "Greatest"}};
    for (Eigen::Index index = 0; objects.count() > 0 && index < objects.all->values.cols(); ++index) {
        const ObjectColumn& column = objects.all->columns[index];
        if (std::ranges::contains(std::array{"area", "diameter", "feret", "roundness"}, column.name) ||
            column.unit == "%") {
            Eigen::ArrayXd values = objects.all->values(objects.shapeOfNumber, index);
            std::ranges::sort(values);
            const double median = std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
            rows.push_back({column.heading(), rounded(values.minCoeff(), 4), rounded(median, 4),
                            rounded(values.maxCoeff(), 4)});
        }
    }
    if (rows.size() > 1) {
        printTable(rows);
    }
}

void CountCommand::countOne() const
{
    const std::vector<Path> outputs = exports.checkedFiles();
    const std::optional<GivenRecipe> given = recipe();
    SavedProject saved = projectOn(inputs.front(), given);
    std::vector<Path> sources = saved.project.files();
    sources.append_range(given ? given->files : std::vector<Path>());
    checkNames(outputs, {}, inputs.front(), sources);

    Laps laps;
    const std::shared_ptr<const Input> input = openWhileWorkersStart(bands, saved.project);
    laps.note("load");
    const Comparison comparison = counted(saved, input, given.has_value());
    laps.note("count");
    exports.write(comparison);
    laps.note("save");
    printNotice(joinSentences({input->notice(), comparison.doubtOfScale()}));
    if (output.json()) {
        QJsonObject json = countJson(comparison);
        json["timing_ms"] = laps.timing;
        std::cout << toText(json);
    } else {
        printCount(*comparison.lastCount->objects);
    }
}

void CountCommand::countMany() const
{
    const Export& table = exportNamed("objects");
    if (exports.targets().size() > (exports.targets().contains(&table) ? 1U : 0U)) {
        throw InvalidSetting("Of several photos, only --save-table can be written.");
    }
    const std::optional<GivenRecipe> given = recipe();
    const PhotoList list = listPhotos({inputs.begin(), inputs.end()}, {mask});
    std::vector<Path> sources = given ? given->files : std::vector<Path>();
    sources.append_range(list.photos);
    sources.emplace_back(mask);
    checkOutputs(exports.checkedFiles(), sources);

    struct Outcome {
        QJsonObject json;
        std::string header;
        std::string rows;
        std::string notice;
        std::string failure;
    };
    std::vector<Outcome> outcomes(list.photos.size());
    forEachOnOneCore(outcomes.size(), [&](std::size_t index) {
        const Path& photo = list.photos[index];
        try {
            SavedProject saved = projectOn(photo, given);
            const auto input = bands.open(saved.project);
            const Comparison comparison = counted(saved, input, given.has_value());
            const ObjectTable own = tableOf(*comparison.lastCount, comparison, photo);
            outcomes[index] = {countJson(comparison), own.header(),
                               own.rows(0, exports.targets().empty() ? 0 : own.objects.count()),
                               joinSentences({input->notice(), comparison.doubtOfScale()}), ""};
        } catch (const std::exception&) {
            outcomes[index].failure = currentFailure("count in", photo);
        }
    });

    printNotice(noticeOf(list.skipped));
    QJsonArray photos;
    TextRows lines{{"Photo", "Objects"}};
    std::string header;
    std::string rows;
    std::vector<std::string> failures;
    for (const auto& [photo, outcome] : std::views::zip(list.photos, outcomes)) {
        header = header.empty() ? outcome.header : header;
        if (!outcome.failure.empty() || (outcome.header != header && !exports.targets().empty())) {
            failures.push_back(
                outcome.failure.empty()
                    ? Failure("add", photo, "it has other bands than the photos before it").what()
                    : outcome.failure);
            continue;
        }
        printNotice(outcome.notice.empty() ? "" : photo.string() + ": " + outcome.notice);
        photos.append(outcome.json);
        lines.push_back({escapedText(photo.native()), std::to_string(outcome.json["count"].toInteger())});
        rows += outcome.rows;
    }
    if (exports.targets().contains(&table) && !header.empty()) {
        writeText(exports.targets().at(&table), asCsvFile(header + rows));
    }
    output.json() ? void(std::cout << toText(QJsonObject{{"photos", photos}})) : printTable(lines);
    if (!failures.empty()) {
        throw Failure("Some photos are missing.\n" + join(failures, "\n"));
    }
}

} // namespace

void addCount(CLI::App& app)
{
    const auto options = std::make_shared<CountCommand>();
    CLI::App* command =
        app.add_subcommand("count", "Count and measure the objects of a class, or what stands out.");
    command
        ->add_option("PHOTO", options->inputs, "A photo or a project; or several photos, or folders of them.")
        ->type_name("")
        ->required();
    CLI::Option* recipe = command
                              ->add_option("--recipe", options->recipeFile,
                                           wrapped("A recipe or a project, whose classes to use. Without "
                                                   "one, what stands out from the backdrop is counted."))
                              ->type_name("FILE");
    options->counting.addTo(
        *command, "--class",
        "The name or number of the class to count. Several, with commas, are taken as one.");
    options->exports.addTo(*command, [](const Export& what) {
        return what.needs == Export::Needs::CountedObjects || what.name == "figure";
    });
    options->exports.addViewTo(*command);
    command
        ->add_option("--mask", options->mask,
                     wrapped("Count only where this is light or, if it has transparency, opaque."))
        ->type_name("IMAGE");
    addBandOptions(*command, options->bands);
    recipe->excludes("--bands", "--show", "--range");
    addScaleOption(*command, options->scale);
    options->output.addTo(*command);
    command->footer("Example: swarmseg-cli count nuclei.tif --save-table nuclei.csv --outlines nuclei.zip");
    command->callback([options] {
        std::error_code ignored;
        options->inputs.size() > 1 || std::filesystem::is_directory(options->inputs.front(), ignored)
            ? options->countMany()
            : options->countOne();
    });
}

} // namespace swarmseg::cli
