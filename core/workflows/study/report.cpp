#include "core/workflows/study/report.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/engine/methods/setting_list.h"
#include "core/workflows/comparison/naming.h"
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
        const auto target = item.target(entrant, study);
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
        section.charts = chartsOf(item, study);
    }
    if (study.kind == Study::Kind::Sweep && item.measure != nullptr) {
        section.charts.insert(
            section.charts.begin(),
            parameterChart(item,
                           algorithmNamed(study.entrants.front().algorithm).parameter(study.varied.front())));
    }
    section.tables.push_back(measuresTable(item));
    return section;
}

std::vector<std::string> setupOf(const Study& study, const StudyResults& results)
{
    const Clusters& first = study.entrants.front();
    const std::string target = study.targetCost ? "a cost of " + toText(*study.targetCost)
                                                : "within " + toText(study.targetPercent) +
                                                      "% of the lowest cost that any run's search reached";
    const FeatureSpace& features = first.features;
    const std::string weight = features.positionWeight ? toText(*features.positionWeight) : "auto";
    return {std::to_string(results.records.size()) + " of " + std::to_string(study.runCount()) +
                " runs: seeds " + std::to_string(first.seed) + " to " +
                std::to_string(first.seed + study.runs - 1) + ", each with a budget of " +
                std::to_string(first.budget.value_or(0)) + " evaluations. Photos use " +
                (features.isColor()
                     ? parameterNamed("color-space").captions[static_cast<int>(features.colorSpace)]
                     : parameterNamed("features").format(std::to_underlying(features.kind))) +
                " with position weight " + (features.rawPosition ? "raw" : weight) + "; tables are " +
                (study.table.standardize ? "standardised." : "not standardised."),
            "A run succeeds if its search, before the polish, gets to " + target +
                ". Evals to target are those of all runs, failed ones included, for each success. Times are "
                "on one core. A difference is called clear if "
                "p < 0.05 after Holm's correction; A is the chance that a run of the first beats a run of "
                "the second."};
}

} // namespace

Report reportOf(const Study& study, const StudyResults& results)
{
    const std::string algorithm = study.entrants.front().title();
    const std::array<std::string, 3> titles{"A study of " + listed(titlesOf(study.entrants)),
                                            "The sensitivity of " + algorithm + " to its parameters",
                                            "A sweep of " + algorithm + " over " + join(study.varied, ", ")};
    Report report{titles[static_cast<int>(study.kind)], setupOf(study, results), results.failures, {}};
    const std::vector<StudyCase> cases = casesOf(study, results);
    if (const auto overall = overallVerdict(cases, study.entrants.size());
        overall && study.kind != Study::Kind::Sensitivity) {
        report.sections.push_back(*overall);
    }
    for (const StudyCase& item : cases) {
        report.sections.push_back(sectionOf(item, study));
    }
    return report;
}

} // namespace swarmseg
