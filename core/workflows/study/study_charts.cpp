#include "core/workflows/study/study_charts.h"

#include "core/engine/base/numbers.h"

#include <ranges>
#include <set>

namespace swarmseg {
namespace {

/// Adds a point to a median line and to the band of its quartiles.
void addQuartiles(Series& line, Series& band, double x, const Sample& sample,
                  const std::function<double(double)>& scaled = std::identity())
{
    line.x.push_back(x);
    line.y.push_back(scaled(sample.median()));
    band.x.push_back(x);
    band.y.push_back(scaled(sample.quantile(0.25)));
    band.upper.push_back(scaled(sample.quantile(0.75)));
}

Chart boxChart(const StudyCase& item)
{
    Chart chart{
        item.measure->title + " of the runs", {""}, {item.measure->title + ": range, quartiles and median"}};
    for (const Entrant& entrant : item.entrants) {
        if (const auto sample = entrant.sample(item.measure->key)) {
            chart.series.push_back({Series::Kind::Box,
                                    {},
                                    entrant.color,
                                    0,
                                    {static_cast<double>(chart.x.categories.size())},
                                    {sample->quantile(0), sample->quantile(0.25), sample->median(),
                                     sample->quantile(0.75), sample->quantile(1)}});
            chart.x.categories.push_back(entrant.title);
        }
    }
    return chart;
}

/// Evenly spaced on a logarithmic axis, up to the end of the longest run.
std::set<double> checkpoints(const std::vector<const Entrant*>& entrants)
{
    constexpr int intervals = 60;
    double longest = 2;
    for (const Entrant* entrant : entrants) {
        longest = std::max(longest, entrant->sample("evaluations").value_or(Sample({1})).quantile(1));
    }
    std::set<double> evaluations;
    for (int step = 0; step <= intervals; ++step) {
        evaluations.insert(std::round(std::pow(longest, 1.0 * step / intervals)));
    }
    return evaluations;
}

void addCurves(std::vector<Chart>& charts, const std::string& cost,
               const std::vector<const Entrant*>& entrants, double target)
{
    const std::set<double> evaluations = checkpoints(entrants);
    double lowest = std::numeric_limits<double>::infinity();
    for (const Entrant* entrant : entrants) {
        lowest = std::min(lowest, entrant->costsAt(*evaluations.rbegin()).quantile(0));
    }
    const auto excess = [&](double value) {
        return std::max(0.001, lowest > 0 ? 100 * (value / lowest - 1) : 0);
    };
    Chart convergence{"Convergence of " + cost + ": median and quartiles",
                      {"Evaluations", true},
                      {"% above the best run", true}};
    Chart success{"Runs that reached the target " + cost, {"Budget of evaluations", true}, {"% of runs"}};
    for (const Entrant* entrant : entrants) {
        Series line{Series::Kind::Line, entrant->title, entrant->color,
                    static_cast<int>(success.series.size())};
        Series band{Series::Kind::Band, {}, entrant->color};
        Series reached = line;
        const std::vector<double> needed = entrant->evaluationsTo(target);
        for (const double spent : evaluations) {
            if (const Sample costs = entrant->costsAt(spent); std::isfinite(costs.quantile(1))) {
                addQuartiles(line, band, spent, costs, excess);
            }
            const auto there = std::ranges::count_if(needed, [&](double each) { return each <= spent; });
            reached.x.push_back(spent);
            reached.y.push_back(100.0 * static_cast<double>(there) /
                                static_cast<double>(entrant->runs.size()));
        }
        convergence.series.insert(convergence.series.begin(), band);
        convergence.series.push_back(line);
        success.series.push_back(reached);
    }
    charts.insert(charts.end(), {convergence, success});
}

} // namespace

std::vector<Chart> chartsOf(const StudyCase& item, const Study& study)
{
    std::vector<Chart> charts;
    if (item.measure != nullptr) {
        charts.push_back(boxChart(item));
    }
    std::map<std::pair<bool, std::string>, std::vector<const Entrant*>> byCost; // The main cost first.
    for (const Entrant& entrant : item.entrants) {
        byCost[{!item.hasMainCost(entrant), entrant.settings.needs().index.value_or("SSE")}].push_back(
            &entrant);
    }
    for (const auto& [cost, entrants] : byCost) {
        if (const auto target = item.target(*entrants.front(), study)) {
            addCurves(charts, cost.second, entrants, *target);
        }
    }
    return charts;
}

Chart parameterChart(const StudyCase& item, const Parameter& parameter)
{
    Series line{Series::Kind::Line, {}, distinctColor(0)};
    Series band{Series::Kind::Band, {}, distinctColor(0)};
    for (const Entrant& entrant : item.entrants) {
        if (const auto sample = entrant.sample(item.measure->key)) {
            addQuartiles(line, band, entrant.settings.arguments().real(parameter), *sample);
        }
    }
    return {item.measure->title + " against " + parameter.name + ": median and quartiles",
            {parameter.name},
            {item.measure->title},
            {band, line}};
}

Chart criticalDifferenceDiagram(const std::vector<Entrant>& entrants, const std::vector<double>& meanRanks,
                                double difference)
{
    using enum Series::Kind;
    constexpr Color ink{110, 118, 128};
    const int count = static_cast<int>(entrants.size());
    const double width = count - 1;
    Chart chart{.title = "Critical difference", .x = {}, .y = {}, .isDiagram = true};
    const auto label = [&](const std::string& text, double x, double y, int side = 0) {
        chart.series.push_back({Label, text, {}, side, {x}, {y}});
    };
    Series axis{Segments, {}, ink};
    axis.addSegment({1, 0}, {count, 0});
    for (int rank = 1; rank <= count; ++rank) {
        axis.addSegment({rank, 0}, {rank, 0.25});
        label(std::to_string(rank), rank, 0.7);
    }
    const double end = 1 + std::min(difference, width);
    axis.addSegment({1, 1.5}, {end, 1.5});
    for (const double x : {1.0, end}) {
        axis.addSegment({x, 1.35}, {x, 1.65});
    }
    label("CD = " + rounded(difference, 3) + (difference > width ? ", wider than the axis" : ""),
          (1 + end) / 2, 2);

    std::vector order(std::from_range, std::views::iota(0, count));
    std::ranges::stable_sort(order, {}, [&](int entrant) { return meanRanks[entrant]; });
    Series groups{Segments, {}, ink, 1};
    double depth = -0.4;
    for (int first = 0, last = 0; first < count; ++first) {
        last = std::max(last, first);
        const int lastBefore = last;
        while (last + 1 < count && meanRanks[order[last + 1]] - meanRanks[order[first]] < difference) {
            ++last;
        }
        if (last > lastBefore) {
            groups.addSegment({meanRanks[order[first]] - 0.01 * width, depth},
                              {meanRanks[order[last]] + 0.01 * width, depth});
            depth -= 0.35;
        }
    }
    for (const auto& [place, entrant] : std::views::enumerate(order)) {
        const int side = 2 * place < count ? -1 : 1;
        const double rank = meanRanks[entrant];
        const double x = (side < 0 ? 1 : count) + side * 0.04 * width;
        const double y = depth - 0.5 - static_cast<double>(side < 0 ? place : count - 1 - place);
        chart.series.push_back(
            {Segments, {}, entrants[entrant].color, 0, {rank, rank, rank, x}, {0, y, y, y}});
        label(entrants[entrant].title + " (" + rounded(rank, 3) + ")", x, y, side);
        label("", x + side * 0.55 * width, y); // Makes room for the name.
    }
    chart.series.insert(chart.series.end(), {axis, groups});
    return chart;
}

} // namespace swarmseg
