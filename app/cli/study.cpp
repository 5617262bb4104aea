// "study" and "sensitivity": the second is a study whose entrants are one algorithm at several settings.
#include "app/cli/common_options.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/classes/settings_json.h"
#include "core/workflows/comparison/race.h"
#include "core/workflows/study/study_folder.h"
#include "core/workflows/study/study_inputs.h"
#include "core/workflows/study/study_json.h"
#include "ui/plots/chart_view.h"

#include <CLI/CLI.hpp>
#include <QJsonArray>
#include <algorithm>

namespace swarmseg::cli {
namespace {

struct StudyOptions {
    std::vector<std::string> inputs;
    std::string folder;
    std::vector<std::string> truths;
    PlotLayout plots;
    Study study;
    std::vector<std::string> parameters;
    std::optional<std::string> sweep;
    SettingsOptions settings;
    OutputOptions output;

    Study planned() const
    {
        Study plan = study;
        plan.inputs.assign(inputs.begin(), inputs.end());
        std::ranges::transform(settings.all(), std::back_inserter(plan.entrants), &Settings::searchOrOrigin);
        plan.ks = settings.ks().empty()
                      ? std::vector{plan.entrants.front().maxK ? "auto" : std::string(Study::knownK)}
                      : settings.ks();
        return withInputsListed(plan, {truths.begin(), truths.end()});
    }
};

QJsonObject describeSection(const ReportSection& section)
{
    QJsonArray rows;
    for (const auto& row : section.tables.front().rows) {
        QJsonArray cells;
        std::ranges::transform(row, std::back_inserter(cells), QString::fromStdString);
        rows.append(cells);
    }
    return {{"title", section.title.c_str()},
            {"verdict", join(section.paragraphs, " ").c_str()},
            {"summary", rows}};
}

void runAndPrint(const Study& study, const StudyOptions& options)
{
    const auto drawing = startDrawing();
    const Report report = [&] {
        ProgressLine line;
        return runStudyIn(
            options.folder, study.completed(),
            [&](const Chart& chart) { return ChartView::record(chart.title, chart, options.plots); },
            std::bind_front(&ProgressLine::show, &line));
    }();
    if (options.output.json()) {
        QJsonArray sections;
        std::ranges::transform(report.sections, std::back_inserter(sections), describeSection);
        std::cout << toText({{"sections", sections}});
    } else {
        for (const ReportSection& section : report.sections) {
            std::cout << section.title << ": " << section.tables.front().title << '\n';
            printTable(section.tables.front().rows);
            std::cout << wrapped(join(section.paragraphs, " "), 100) << "\n\n";
        }
    }
    if (!report.failures.empty()) {
        throw Failure("The study is incomplete.\n" + join(report.failures, "\n"));
    }
}

CLI::App* addStudyCommand(CLI::App& app, const std::string& name, const std::string& description,
                          StudyOptions& options, const std::vector<std::string>& algorithms)
{
    CLI::App* command = app.add_subcommand(name, description);
    command
        ->add_option("INPUT", options.inputs,
                     "Photos, CSV tables, projects, and folders of photos or of tables.")
        ->required()
        ->type_name("");
    command
        ->add_option("-o,--output", options.folder,
                     "The folder for the results. A study begun there is resumed.")
        ->required()
        ->type_name("DIR");
    command->add_option("--runs", options.study.runs, wrapped(runsParameter().help + " Default: 30."))
        ->type_name("R");
    options.settings.addTo(*command, algorithms);
    options.settings.allowSeveralK(*command);
    addTableOptions(*command, options.study.table);
    command
        ->add_option(
            "--measure", options.study.measure,
            wrapped("The column of runs.csv that the verdict is on. Default: mse, where that is fair."))
        ->type_name("NAME");
    const auto addTarget = [&](const std::string& flag, auto& value, const char* type,
                               const std::string& help) {
        const auto parse = [&value, flag](const std::string& text) {
            value = Parameter::real(flag, "", 0, 0, 1e18, "").parse(text);
        };
        command->add_option_function<std::string>(flag, parse, wrapped(help))->type_name(type);
    };
    addTarget("--target", options.study.targetPercent, "PERCENT",
              "A run succeeds this close to the lowest cost of any run. Default: 0.1.");
    addTarget("--target-cost", options.study.targetCost, "COST",
              "A run succeeds at this SSE or index cost instead.");
    command
        ->add_option("--truth", options.truths,
                     wrapped("A segmentation to score against, or a folder of them; may be repeated. 12.png, "
                             "12_1.png and so on belong to 12.jpg."))
        ->type_name("PNG|DIR")
        ->allow_extra_args(false);
    addPlotOptions(*command, options.plots);
    options.output.addTo(*command);
    return command;
}

} // namespace

void addStudy(CLI::App& app)
{
    const auto options = std::make_shared<StudyOptions>();
    CLI::App* command = addStudyCommand(app, "study", "Run algorithms many times, and test which is better.",
                                        *options, usualEntrants());
    command->footer(
        "With a study.json as the only input, that study is repeated, and the other settings are not used.\n"
        "Example: swarmseg-cli study datasets/glass.csv photo.jpg --runs 30 -o results");
    command->callback([options] {
        const bool repeats =
            options->inputs.size() == 1 && lowerCaseExtension(options->inputs.front()) == "json";
        runAndPrint(repeats ? readStudy(options->inputs.front()) : options->planned(), *options);
    });
}

void addSensitivity(CLI::App& app)
{
    const auto options = std::make_shared<StudyOptions>();
    CLI::App* command = addStudyCommand(app, "sensitivity",
                                        "Find out which parameters of an algorithm matter.", *options, {});
    CLI::Option* only =
        command->add_option("--parameters", options->parameters, "Vary only these; all if not given.")
            ->type_name("NAME[,NAME]")
            ->delimiter(',')
            ->allow_extra_args(false);
    command
        ->add_option("--sweep", options->sweep,
                     wrapped("Try one parameter from its low to its high value, or at the values given."))
        ->type_name("NAME[=A,B,...]")
        ->excludes(only);
    command->footer(
        "Example: swarmseg-cli sensitivity datasets/iris.csv -a mpaca --sweep pheromone=0,250 -o results");
    command->callback([options] {
        Study study = options->planned();
        options->sweep ? study.sweep(*options->sweep) : study.varyEach(options->parameters);
        runAndPrint(study, *options);
    });
}

} // namespace swarmseg::cli
