#include "core/workflows/study/report.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/workflows/comparison/verdict.h"
#include "core/workflows/study/report_methods.h"
#include "core/workflows/study/study_charts.h"
#include "core/workflows/study/verdicts.h"

namespace swarmseg {
namespace {

std::vector<std::string> joined(std::vector<std::string> first, const std::vector<std::string>& second)
{
    first.append_range(second);
    return first;
}

/// Best, worst, mean, deviation and median. Where neither end is better, the lowest comes first.
std::vector<std::string> figuresOf(const Sample& sample, const Measure& measure)
{
    const double best = measure.better == Measure::Better::Higher ? 1 : 0;
    const int digits = std::max(3, measure.digits + 1);
    const bool flat = sample.deviation() <= 1e-12 * std::abs(sample.mean());
    return {rounded(sample.quantile(best), digits), rounded(sample.quantile(1 - best), digits),
            rounded(sample.mean(), digits), flat ? "0" : rounded(sample.deviation(), 2),
            rounded(sample.median(), digits)};
}

TextTable summaryTable(const StudyCase& item, const Study& study)
{
    const Measure& measure = item.measure != nullptr ? *item.measure : measures().front();
    TextTable table{"Summary of " + measure.title,
                    {{"Algorithm", "Runs", "Best", "Worst", "Mean", "SD", "Median", "Mean k", "Success",
                      "Evals to target", "Mean ms"}}};
    for (const Entrant& entrant : item.entrants) {
        const auto sampleOf = [&](const std::string& key) {
            return entrant.sample(key).value_or(Sample({0}));
        };
        const auto target = item.hasMainCost(entrant) ? item.target(entrant, study) : std::nullopt;
        const std::vector<double> needed = entrant.evaluationsTo(target.value_or(-1));
        const auto expected = entrant.expectedEvaluationsTo(target.value_or(-1));
        const double share = static_cast<double>(needed.size()) / static_cast<double>(entrant.runs.size());
        table.rows.push_back(joined(
            joined({entrant.title, std::to_string(entrant.runs.size())},
                   figuresOf(sampleOf(measure.key), measure)),
            {rounded(sampleOf("k").mean(), 3), target ? std::to_string(std::lround(100 * share)) + "%" : "-",
             expected ? rounded(*expected, 1) : "-", rounded(sampleOf("time_ms").mean(), 2)}));
    }
    return table;
}

TextTable runningTimeTable(const StudyCase& item)
{
    constexpr std::array percents{10.0, 1.0, 0.1, 0.01};
    TextTable table{"Expected running time, in evaluations (and successful runs)",
                    {{"To within this of the lowest cost"}},
                    true};
    for (const double percent : percents) {
        table.rows.front().push_back(toText(percent) + "%");
    }
    for (const Entrant& entrant : item.entrants) {
        std::vector<std::string>& row = table.rows.emplace_back(1, entrant.title);
        const auto lowest = item.hasMainCost(entrant) ? item.lowestCost(entrant) : std::nullopt;
        for (const double percent : percents) {
            const double target = lowest ? *lowest * (1 + percent / 100) : -1;
            const auto expected = entrant.expectedEvaluationsTo(target);
            row.push_back(expected ? rounded(*expected, 1) + " (" +
                                         std::to_string(entrant.evaluationsTo(target).size()) + ")"
                                   : "-");
        }
    }
    return table;
}

void addGaps(const StudyCase& item, ReportSection& section)
{
    const auto optimum = item.entrants.front().sample("optimum_mse");
    if (!optimum || item.kVaries) {
        return;
    }
    const Measure& gap = measureNamed("gap_percent");
    TextTable table{"Gap to the exact optimum, in %",
                    {{"Algorithm", "Best", "Worst", "Mean", "SD", "Median", "Runs within 0.01%"}},
                    true};
    for (const Entrant& entrant : item.entrants) {
        if (const auto gaps = entrant.sample(gap.key)) {
            const auto near =
                std::ranges::count_if(gaps->sorted(), [](double each) { return each < 100 * photoTie; });
            table.rows.push_back(
                joined(joined({entrant.title}, figuresOf(*gaps, gap)), {std::to_string(near)}));
        }
    }
    section.paragraphs.push_back("The exact optimum has an MSE of " + rounded(optimum->median(), 6) + ".");
    section.tables.push_back(std::move(table));
}

/// The same case, ranked by how well its runs cover the truth. None if it is so already, or has no truth.
std::optional<StudyCase> rankedByCovering(StudyCase item)
{
    const Measure& covering = measureNamed("covering");
    const bool hasTruth = std::ranges::all_of(
        item.entrants, [&](const Entrant& each) { return each.sample(covering.key).has_value(); });
    return std::exchange(item.measure, &covering) != &covering && hasTruth ? std::optional(item)
                                                                           : std::nullopt;
}

void addTruthVerdict(const StudyCase& item, const Study& study, ReportSection& section)
{
    if (const auto byCovering = rankedByCovering(item)) {
        section.tables.push_back(summaryTable(*byCovering, study));
        section.tables.back().isMain = true;
        for (std::vector<std::string>& row : section.tables.back().rows) {
            row.resize(7); // The rest is about the search.
        }
        addVerdict(*byCovering, section, "By covering: ");
    }
}

void addOverallVerdicts(const std::vector<StudyCase>& cases, const Study& study, Report& report)
{
    std::vector<StudyCase> withTruths;
    for (const StudyCase& item : cases) {
        if (auto byCovering = rankedByCovering(item)) {
            withTruths.push_back(std::move(*byCovering));
        }
    }
    if (const auto overall = overallVerdict(cases, study.entrants.size())) {
        report.sections.push_back(*overall);
    }
    if (const auto overall = overallVerdict(withTruths, study.entrants.size())) {
        report.sections.push_back(*overall);
        report.sections.back().title = "Across the inputs that have truths";
    }
}

void addGenerationsNotice(const StudyCase& item, ReportSection& section)
{
    std::vector<std::string> titles;
    for (const Entrant& entrant : item.entrants) {
        const auto evaluations = entrant.sample("evaluations");
        const auto iterations = entrant.sample("iterations");
        if (evaluations && iterations &&
            isCutShort(entrant.settings, evaluations->median(), iterations->median())) {
            titles.push_back(entrant.title);
        }
    }
    if (!titles.empty()) {
        section.paragraphs.push_back(noticeOfFewGenerations(titles));
    }
}

void addExhibit(const Exhibit& exhibit, ReportSection& section)
{
    section.facts = exhibit.facts;
    section.pictures = exhibit.pictures;
    if (exhibit.thresholds) {
        section.charts.push_back(*exhibit.thresholds);
    }
}

TextTable measuresTable(const StudyCase& item)
{
    TextTable table{"Every measure", {{"Measure", "Algorithm", "Best", "Worst", "Mean", "SD", "Median"}}};
    for (const Measure& measure : measures()) {
        for (const Entrant& entrant : item.entrants) {
            if (const auto sample = entrant.sample(measure.key)) {
                table.rows.push_back(joined({measure.title, entrant.title}, figuresOf(*sample, measure)));
            }
        }
    }
    return table;
}

void addSensitivity(const StudyCase& item, const Study& study, ReportSection& section)
{
    const Clusters& base = study.entrants.front();
    std::vector<std::pair<double, std::vector<std::string>>> rows;
    for (const std::string& name : study.varied) {
        const Parameter& parameter = algorithmNamed(base.algorithm).parameter(name);
        std::vector<std::string> row{name};
        std::vector<double> means;
        for (const double value :
             {parameter.lowProbe(), base.arguments().real(parameter), parameter.highProbe()}) {
            Clusters wanted = base;
            wanted.parameters[name] = value;
            const auto found = std::ranges::find(
                item.entrants, value == base.arguments().real(parameter) ? base : wanted, &Entrant::settings);
            if (found != item.entrants.end()) {
                means.push_back(std::abs(item.losses(*found).mean()));
                row = joined(row, {parameter.format(value), rounded(means.back(), item.measure->digits)});
            }
        }
        if (means.size() == 3) {
            rows.emplace_back(sensitivityIndex(means[0], means[1], means[2]), row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.first; });
    const std::string& title = item.measure->title;
    TextTable table{"Sensitivity of the mean " + title,
                    {{"Parameter", "Low", title, "Default", title, "High", title, "Index"}}};
    Chart chart{"Sensitivity", {""}, {"Hoffman-Gardner index, in units of " + title}, {{Series::Kind::Bars}}};
    for (const auto& [index, row] : rows) {
        table.rows.push_back(joined(row, {rounded(index, 2)}));
        chart.addBar(row.front(), index, distinctColor(0));
    }
    const bool matters = !rows.empty() && rows.front().first > 0;
    section.paragraphs.push_back(matters
                                     ? "The " + title + " depends most on " + rows.front().second.front() +
                                           ": its low and high values move the mean by " +
                                           rounded(rows.front().first, 2) + " on average."
                                     : "No parameter changes the mean " + title + ".");
    section.tables.push_back(table);
    section.charts.push_back(chart);
}

ReportSection sectionOf(const StudyCase& item, const Study& study)
{
    ReportSection section{item.title};
    const bool isSensitivity = study.kind == Study::Kind::Sensitivity && item.measure != nullptr;
    if (isSensitivity) {
        addSensitivity(item, study, section);
    }
    section.tables.push_back(summaryTable(item, study));
    if (study.measure && item.measure != nullptr && item.measure->key != *study.measure) {
        section.paragraphs.push_back("These runs cannot be ranked by " + *study.measure +
                                     ": some lack it, or they differ in k.");
    }
    if (!isSensitivity) {
        addVerdict(item, section);
        addTruthVerdict(item, study, section);
        section.charts = chartsOf(item, study);
        section.tables.push_back(runningTimeTable(item));
    }
    addGaps(item, section);
    addGenerationsNotice(item, section);
    if (study.kind == Study::Kind::Sweep && item.measure != nullptr) {
        section.charts.insert(
            section.charts.begin(),
            parameterChart(item,
                           algorithmNamed(study.entrants.front().algorithm).parameter(study.varied.front())));
    }
    section.tables.push_back(measuresTable(item));
    return section;
}

} // namespace

Report reportOf(const Study& study, const StudyResults& results, const Exhibits& exhibits)
{
    const std::string algorithm = study.entrants.front().title();
    const std::array<std::string, 3> titles{"A study of " + listed(study.titles()),
                                            "The sensitivity of " + algorithm + " to its parameters",
                                            "A sweep of " + algorithm + " over " + join(study.varied, ", ")};
    Report report{titles[static_cast<int>(study.kind)],
                  setupOf(study, results),
                  results.failures,
                  {},
                  methodNotesOf(study)};
    const std::vector<StudyCase> cases = casesOf(study, results);
    const bool ranks = study.kind != Study::Kind::Sensitivity;
    if (ranks) {
        addOverallVerdicts(cases, study, report);
    }
    for (const StudyCase& item : cases) {
        report.sections.push_back(sectionOf(item, study));
        if (exhibits.contains(item.index)) {
            addExhibit(exhibits.at(item.index), report.sections.back());
        }
    }
    if (const auto table = winsTiesAndLosses(cases, study.titles()); table && ranks) {
        if (cases.size() > 1 && report.sections.size() == cases.size()) { // No section is about them all.
            report.sections.push_back({"Across all values of k", {}, {*table}});
        } else {
            report.sections.front().tables.push_back(*table);
        }
    }
    return report;
}

} // namespace swarmseg
