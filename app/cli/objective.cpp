#include "core/workflows/study/objective.h"

#include "app/cli/common_options.h"
#include "app/cli/settings_options.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/text.h"
#include "core/formats/files/json.h"
#include "core/formats/tables/table_reader.h"
#include "core/workflows/study/study_folder.h"
#include "core/workflows/study/study_inputs.h"
#include "core/workflows/study/study_json.h"
#include "ui/plots/chart_view.h"

#include <CLI/CLI.hpp>
#include <QJsonDocument>
#include <csignal>
#include <cstdio>
#include <format>
#include <ranges>

namespace swarmseg::cli {
namespace {

struct ObjectiveOptions {
    std::string input;
    std::string folder;
    Outsider outsider;
    std::optional<int> runs;
    bool replaces = false;
    TableOptions table;
    SettingsOptions settings;
    OutputOptions output;
};

/// Throws `Cancelled` once the other program has gone.
void send(const QJsonObject& object)
{
    const QByteArray line = QJsonDocument(object).toJson(QJsonDocument::Compact) + '\n';
    if (!std::cout.write(line.data(), line.size()).flush()) {
        std::cout.clear();
        throw Cancelled();
    }
}

/// Of a line that is too long, only enough is kept to tell so. Throws `Cancelled` at the end of the input.
std::string receive()
{
    std::string line;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads, and a lock for each byte is slow
    for (int byte = 0; (byte = getc_unlocked(stdin)) != EOF;) {
        if (byte == '\n') {
            return line;
        }
        if (line.size() <= Objective::maxLineLength) {
            line += static_cast<char>(byte);
        }
    }
    if (line.empty()) {
        throw Cancelled();
    }
    return line;
}

/// Serves runs to the program at the other end of standard input and output.
class Exchange {
public:
    /// `keep` is given each run that is finished.
    Exchange(const Study& study, std::function<void(std::size_t, const RunRecord&)> keep)
        : study_(study), keep_(std::move(keep))
    {
    }

    struct Outcome {
        std::size_t finished = 0;
        bool wasLeft = false;                   ///< The other program went before the end.
        std::vector<std::string> failures = {}; ///< Of inputs, whose runs are skipped.
    };

    Outcome serve(const std::vector<std::size_t>& runs)
    {
        Outcome outcome;
        const auto shareInput = [&](std::size_t a, std::size_t b) {
            return study_.inputOf(a) == study_.inputOf(b);
        };
        try {
            for (const auto& ofInput : runs | std::views::chunk_by(shareInput)) {
                try {
                    serveOneInput(ofInput, outcome.finished);
                } catch (const Failure& failure) {
                    outcome.failures.emplace_back(failure.what());
                }
            }
        } catch (const Cancelled&) {
            outcome.wasLeft = outcome.finished < runs.size();
        }
        return outcome;
    }

private:
    void serveOneInput(std::span<const std::size_t> runs, std::size_t& finished)
    {
        const auto input = openStudyInput(study_, study_.inputOf(runs.front()));
        printNotice(input->notice());
        for (const std::size_t run : runs) {
            const RunRecord record =
                recordRun(study_, run, *input, {.optimizer = [&](Search& search) { drive(search, run); }});
            keep_(run, record);
            ++finished;
            sendResult(record);
        }
    }

    void drive(Search& search, std::size_t run)
    {
        Objective objective(search, study_.entrants.front().budget.value_or(0));
        QJsonObject task = objective.task();
        task["input"] = textJson(study_.inputs[study_.inputOf(run)]);
        task["seed"] = study_.seedOf(run);
        try {
            for (std::optional reply = task; reply;
                 reply = objective.answer(QByteArray::fromStdString(receive()))) {
                send(*reply);
            }
        } catch (const Cancelled&) {
            if (search.running()) { // Else the run is whole, even without its last word.
                throw;
            }
            hasGone_ = true;
        }
    }

    void sendResult(const RunRecord& record) const
    {
        if (hasGone_) {
            throw Cancelled();
        }
        QJsonObject result;
        for (const auto& [key, value] : record.values) {
            result[key.c_str()] = value;
        }
        send({{"result", result}});
    }

    const Study& study_;
    std::function<void(std::size_t, const RunRecord&)> keep_;
    bool hasGone_ = false;
};

Study newStudy(const ObjectiveOptions& options, int runs)
{
    Study study{.inputs = {options.input},
                .entrants = {},
                .runs = options.runs.value_or(runs),
                .table = options.table};
    std::ranges::transform(options.settings.all(), std::back_inserter(study.entrants),
                           &Settings::searchOrOrigin);
    study.ks = options.settings.ks().empty() ? study.ks : options.settings.ks();
    return withInputsListed(study, {}).completed();
}

/// The outsider must run as the others did, so an option may only repeat what the study has.
Study existingStudy(const ObjectiveOptions& options, const Path& folder, bool namesRivals)
{
    const Study study = readStudy(folder / "study.json");
    const Clusters& own = study.entrants.front();
    const Clusters typed = options.settings.all({.settings = {own}}).front().searchOrOrigin();
    const bool sameSearch =
        typed.features == own.features && typed.seed == own.seed && typed.budget == own.budget;
    const bool sameTables =
        (!options.table.standardize || study.table.standardize) &&
        (!options.table.classColumn || options.table.classColumn == study.table.classColumn);
    if (!sameSearch || !sameTables || options.runs.value_or(study.runs) != study.runs ||
        (namesRivals && newStudy(options, 1).entrants != study.entrants)) {
        throw Failure("enter the study in", folder,
                      "it has other settings. Leave out the options, and its own are taken");
    }
    return study;
}

/// Those that are on the input and at the values of k that the user named.
std::vector<std::size_t> casesAskedFor(const ObjectiveOptions& options, const Study& study, bool isWholeStudy)
{
    std::vector<Path> inputs = isWholeStudy
                                   ? study.inputs
                                   : withInputsListed({.inputs = {options.input}, .entrants = {}}, {}).inputs;
    std::ranges::transform(inputs, inputs.begin(), realPath);
    const std::vector<std::string> ks = options.settings.ks();
    std::vector<std::size_t> cases;
    for (std::size_t index = 0; index < study.caseCount(); ++index) {
        const std::string& k = study.ks[index % study.ks.size()];
        const bool isDefault = k == Study::knownK && std::ranges::contains(ks, Clusters().kText()) &&
                               !isTableName(study.inputs[index / study.ks.size()]);
        if (std::ranges::contains(inputs, realPath(study.inputs[index / study.ks.size()])) &&
            (ks.empty() || isDefault || std::ranges::contains(ks, k)) &&
            (k == Study::knownK || toNumber(k))) {
            cases.push_back(index);
        }
    }
    if (cases.empty()) {
        throw InvalidSetting("Your optimizer needs one k, such as -k 8. In a study, the input and k must be "
                             "among the study's: it has k = " +
                             listed(study.ks) + ".");
    }
    return cases;
}

std::vector<std::size_t> runsOf(const Study& study, std::size_t outsider,
                                const std::vector<std::size_t>& cases)
{
    std::vector<std::size_t> runs;
    for (const std::size_t index : cases) {
        const std::size_t first = study.firstRunOf(outsider, index);
        runs.append_range(std::views::iota(first, first + study.runs));
    }
    return runs;
}

void checkOutsiderName(const std::string& name)
{
    constexpr qsizetype longest = 40;
    const QString text = printableText(name);
    if (text.trimmed().isEmpty() || text.size() > longest || text.trimmed().toStdString() != name) {
        throw InvalidSetting("A study needs --name: what to call your optimizer, in one line of up to " +
                             std::to_string(longest) + " characters.");
    }
}

void throwIfAny(const std::vector<std::string>& failures)
{
    if (!failures.empty()) {
        throw Failure(join(failures, "\n"));
    }
}

void serveIntoStudy(const ObjectiveOptions& options, const Path& path, bool namesRivals)
{
    checkOutsiderName(options.outsider.name);
    const Study study = StudyFolder::holdsStudy(path) ? existingStudy(options, path, namesRivals)
                                                      : newStudy(options, Study().runs);
    const std::vector<std::size_t> cases =
        casesAskedFor(options, study, StudyFolder::holdsStudy(options.input));
    if (!StudyFolder::holdsStudy(path)) {
        openStudyInput(study, 0); // A slip of the pen must not begin a study.
    }
    StudyFolder folder(path, study);
    std::vector<std::size_t> runs = runsOf(study, folder.admit(options.outsider), cases);
    std::erase_if(runs, [&](std::size_t run) { return folder.hasRun(run) && !options.replaces; });
    bool mustDiscard = options.replaces;
    const auto keep = [&](std::size_t run, const RunRecord& record) {
        if (std::exchange(mustDiscard,
                          false)) { // Not before, or a slip in the script would cost the old runs.
            folder.removeRuns(runs);
        }
        folder.add(run, record);
    };
    const auto quietly = [](double /*fraction*/, const std::string& /*text*/) {};
    folder.runMissing(quietly);

    const auto [finished, wasLeft, failures] = Exchange(folder.study(), keep).serve(runs);
    const auto drawing = startDrawing();
    folder.writeReport([](const Chart& chart) { return ChartView::record(chart.title, chart); }, quietly);
    if (wasLeft && finished == 0) {
        throw Failure("Your optimizer left before it finished a run, so the study has the runs that it had.");
    }
    if (wasLeft) {
        throw Failure(std::format("Your optimizer left after {} of {} runs. Those are in the study, and the "
                                  "same command, without --replace, goes on from there.",
                                  finished, runs.size()));
    }
    throwIfAny(failures);
    printNotice((runs.empty() ? "The study has all these runs of " + inQuotes(options.outsider.name) +
                                    " already; --replace makes them anew. "
                              : "") +
                "The report is " + inQuotes((path / "report.html").string()) + ".");
}

void serve(const ObjectiveOptions& options, bool namesRivals)
{
    std::signal(SIGPIPE,
                SIG_IGN); // NOLINT(cert-err33-c): a program that dies must leave us time to write the report
    const bool isStudy = StudyFolder::holdsStudy(options.input);
    if (isStudy && !options.folder.empty()) {
        throw InvalidSetting("The input is a study already, so there is no need for --study.");
    }
    if (isStudy || !options.folder.empty()) {
        serveIntoStudy(options, isStudy ? options.input : options.folder, namesRivals);
        return;
    }
    if (!options.outsider.name.empty() || options.replaces) {
        throw InvalidSetting("--name and --replace are for a study. Name its folder with --study.");
    }
    const Study study = newStudy(options, 1);
    const auto discard = [](std::size_t /*run*/, const RunRecord& /*record*/) {};
    throwIfAny(
        Exchange(study, discard).serve(runsOf(study, 0, casesAskedFor(options, study, true))).failures);
}

} // namespace

void addObjective(CLI::App& app)
{
    const auto options = std::make_shared<ObjectiveOptions>();
    CLI::App* command = app.add_subcommand(
        "objective",
        "Evaluate the solutions of your own optimizer, which starts this and sends lines of JSON.");
    command
        ->add_option("INPUT", options->input,
                     wrapped("A photo, a CSV table, a project or a folder of them; or the folder of a study, "
                             "to run on all its inputs."))
        ->required()
        ->type_name("");
    command
        ->add_option("--study", options->folder,
                     wrapped("Enter the runs in the study in this folder. If there is none, one is begun, "
                             "with the algorithms of -a as rivals."))
        ->type_name("DIR");
    command->add_option("--name", options->outsider.name, "What the study calls your optimizer.")
        ->type_name("NAME");
    command
        ->add_option("--description", options->outsider.description,
                     "Its parameters and source, for the report.")
        ->type_name("TEXT");
    command->add_option("--runs", options->runs, "Runs on each input. Default: 1, and 30 in a new study.")
        ->type_name("R");
    command->add_flag("--replace", options->replaces,
                      wrapped("Discard the runs that the study has of this name. Without it, only the "
                              "missing ones are served."));
    options->settings.addTo(*command, usualEntrants());
    options->settings.allowSeveralK(*command);
    command->get_option("-k")->description("Clusters. Default: a table's number of classes, else 8.");
    addTableOptions(*command, options->table);
    options->output.addThreadsTo(*command);
    command->footer("The budget is 500 evaluations unless given. The manual's page own-optimizer.md "
                    "describes the lines, and has an example in Python.");
    command->callback(
        [options, command] { serve(*options, command->count("--algorithm") + command->count("--set") > 0); });
}

} // namespace swarmseg::cli
