#include "core/comparison/charts.h"

#include "core/comparison/naming.h"
#include "core/features/pixel_sample.h"

#include <limits>

namespace swarmseg {
namespace {

std::vector<std::size_t> comparableCurves(const Comparison& comparison)
{
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < comparison.contenders.size(); ++index) {
        const Contender& contender = comparison.contenders[index];
        if (!contender.trace().empty() &&
            contender.settings.features == comparison.contenders[comparison.selected].settings.features) {
            indices.push_back(index);
        }
    }
    return indices;
}

} // namespace

ConvergenceChart convergenceChart(const Comparison& comparison, const ConvergenceOptions& options)
{
    ConvergenceChart result{
        {"Convergence",
         {options.againstTime ? "Search time (ms)" : "Evaluations", options.logarithmic},
         {options.asExcess ? "% above the best" : "Best MSE (estimate)", options.logarithmic}},
        comparableCurves(comparison)};
    for (const std::size_t index : result.contenders) {
        const Contender& contender = comparison.contenders[index];
        double best = std::numeric_limits<double>::infinity();
        for (const std::size_t other : result.contenders) {
            const Contender& rival = comparison.contenders[other];
            best =
                rival.settings.k == contender.settings.k ? std::min(best, rival.trace().back().cost) : best;
        }
        Series series{Series::Kind::Steps, contender.title, colorOf(contender.settings),
                      static_cast<int>(index)};
        for (const TracePoint& point : contender.trace()) {
            series.x.push_back(options.againstTime ? point.milliseconds
                                                   : static_cast<double>(point.evaluations));
            const double excess = best > 0 ? 100 * (point.cost / best - 1) : 0;
            const double value =
                options.asExcess ? excess : point.cost / static_cast<double>(comparison.data->size());
            constexpr double floorOfLogScale = 0.001;
            series.y.push_back(options.logarithmic ? std::max(value, floorOfLogScale) : value);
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

} // namespace swarmseg
