#include "core/comparison/charts.h"

#include "core/comparison/naming.h"
#include "core/features/pixel_sample.h"

#include <cmath>
#include <limits>

namespace swarmseg {
namespace {

/// Costs of different kinds never share an axis.
std::vector<std::size_t> comparableCurves(const Comparison& comparison)
{
    const Settings& selected = comparison.contenders[comparison.selected].settings;
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        const Contender& contender = comparison.contenders[index];
        if (!contender.trace().empty() && std::isfinite(contender.trace().back().cost) &&
            contender.settings.features == selected.features &&
            contender.settings.needs().index == selected.needs().index) {
            indices.push_back(index);
        }
    }
    return indices;
}

} // namespace

ConvergenceChart convergenceChart(const Comparison& comparison, const ConvergenceOptions& options)
{
    const auto indexName = comparison.contenders[comparison.selected].settings.needs().index;
    const std::string costName = indexName.value_or(comparison.data->isPhoto() ? "MSE (estimate)" : "MSE");
    const double perCost = indexName ? 1 : 1 / static_cast<double>(comparison.data->size());
    ConvergenceChart result{
        {"Convergence",
         {options.againstTime ? "Search time (ms)" : "Evaluations", options.logarithmic},
         {options.asExcess ? "% above best" + (indexName ? " " + *indexName : "") : "Best " + costName,
          options.logarithmic}},
        comparableCurves(comparison)};
    for (const std::size_t index : result.contenders) {
        const Contender& contender = comparison.contenders[index];
        double best = std::numeric_limits<double>::infinity();
        for (const std::size_t other : result.contenders) {
            const Contender& rival = comparison.contenders[other];
            const bool sameK = rival.trace().back().centres.size() == contender.trace().back().centres.size();
            best = indexName || sameK ? std::min(best, rival.trace().back().cost) : best;
        }
        Series series{Series::Kind::Steps, contender.title, colorOf(contender.settings),
                      static_cast<int>(index)};
        for (const TracePoint& point : contender.trace()) {
            series.x.push_back(options.againstTime ? point.milliseconds
                                                   : static_cast<double>(point.evaluations));
            const double excess = best > 0 ? 100 * (point.cost / best - 1) : 0;
            const double value = options.asExcess ? excess : point.cost * perCost;
            constexpr double floorOfLogScale = 0.001;
            const bool offScale =
                options.logarithmic && (value == 0 || (options.asExcess && value < floorOfLogScale));
            series.y.push_back(offScale ? floorOfLogScale : value);
        }
        result.chart.series.push_back(std::move(series));
    }
    return result;
}

Chart distanceChart(const Comparison& comparison)
{
    Chart chart{"Distances", {""}, {"Mean distance: to the own centre, and between centres"}};
    Series intra{Series::Kind::Bars, "Intra", {130, 140, 150}, 0};
    Series inter{Series::Kind::Bars, "Inter", {130, 140, 150}, 1};
    for (const Contender& contender : comparison.contenders) {
        if (contender.run) {
            const auto add = [&](Series& series, double value) {
                series.x.push_back(static_cast<double>(chart.x.categories.size()));
                series.y.push_back(value);
                series.colors.push_back(colorOf(contender.settings));
            };
            add(intra, contender.run->segmentation.intra());
            if (const auto between = contender.run->segmentation.inter()) {
                add(inter, *between);
            }
            chart.x.categories.push_back(contender.title);
        }
    }
    chart.series = {intra, inter};
    return chart;
}

std::array<std::string, 3> axisNames(ColorSpace space)
{
    return space == ColorSpace::Rgb ? std::array<std::string, 3>{"Red", "Green", "Blue"}
                                    : std::array<std::string, 3>{"L", "a", "b"};
}

Chart colorChart(const Comparison& comparison, int across, int up)
{
    if (!comparison.data->isPhoto()) {
        return {};
    }
    const Contender& contender = comparison.contenders[comparison.selected];
    const ColorSpace space = contender.settings.features.colorSpace;
    const auto add = [&](Series& series, const auto& point, Color color) {
        series.x.push_back(point[2 + across]);
        series.y.push_back(point[2 + up]);
        series.colors.push_back(color);
    };

    const std::vector<PixelPoint> srgb = samplePixels(*comparison.data->picture(), {}, 2000);
    std::vector<PixelPoint> points = srgb;
    convertColors(points, space);
    Series pixels{Series::Kind::Dots};
    for (std::size_t i = 0; i < points.size(); ++i) {
        Color color{};
        std::copy_n(&srgb[i][2], color.size(), color.begin());
        add(pixels, points[i], color);
    }
    Series centres{Series::Kind::Markers};
    if (contender.run) {
        for (const Cluster& cluster : contender.run->segmentation.clusters) {
            add(centres, cluster.centre, cluster.color);
        }
    }
    return {"Pixels, and the centres of " + contender.title,
            {axisNames(space)[across]},
            {axisNames(space)[up]},
            {pixels, centres}};
}

Chart sweepChart(const KChoice& choice, const std::string& label, double KChoice::Candidate::* value)
{
    Series curve{Series::Kind::Line, {}, distinctColor(0)};
    Series suggestion{Series::Kind::Markers};
    for (const KChoice::Candidate& candidate : choice.candidates) {
        if (std::isfinite(candidate.*value)) {
            curve.x.push_back(candidate.k);
            curve.y.push_back(candidate.*value);
            if (candidate.k == choice.suggested) {
                suggestion = {.kind = suggestion.kind,
                              .x = {curve.x.back()},
                              .y = {curve.y.back()},
                              .colors = {distinctColor(1)}};
            }
        }
    }
    return {label + " for each k", {"k"}, {label}, {curve, suggestion}};
}

} // namespace swarmseg
