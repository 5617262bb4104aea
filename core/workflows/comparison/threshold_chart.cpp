#include "core/workflows/comparison/threshold_chart.h"

#include "core/engine/base/numbers.h"
#include "core/engine/base/text.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/project/photo_input.h"

#include <map>
#include <ranges>

namespace swarmseg {
namespace {

/// In percent, for each whole level.
Series histogramSeries(const GreyHistogram& histogram)
{
    const long first = std::lround(histogram.bins.front().level);
    Series area{Series::Kind::Area, {}, neutralGrey};
    area.y.resize(std::lround(histogram.bins.back().level) - first + 3);
    double total = 0;
    for (const auto& [level, pixels] : histogram.bins) {
        area.y[std::lround(level) - first + 1] += pixels;
        total += pixels;
    }
    for (auto [index, share] : std::views::enumerate(area.y)) {
        area.x.push_back(static_cast<double>(first - 1 + index));
        share *= 100 / total;
    }
    return area;
}

Series uprightsAt(Series series, const std::vector<double>& levels, double bottom, double top)
{
    for (const double level : levels) {
        series.addSegment({level, bottom}, {level, top});
    }
    return series;
}

} // namespace

std::vector<double> greyThresholdsOf(std::span<const float> centres)
{
    return thresholdsBetween(
        {std::from_range, centres | std::views::drop(Placing::axes) | std::views::stride(Placing::axes + 1)});
}

std::string thresholdsText(const std::vector<double>& levels)
{
    return "[" + join(levels, " ", [](double level) { return rounded(level, 4); }) + "]";
}

std::string thresholdsInWords(const Comparison& comparison)
{
    const Contender& selected = comparison.contenders[comparison.selected];
    if (!selected.optimum) {
        return {};
    }
    return "Thresholds of the optimum: " + thresholdsText(thresholdsBetween(selected.optimum->centres)) +
           "\nThresholds of " + selected.title + ": " +
           thresholdsText(greyThresholdsOf(selected.run->partition.centres()));
}

Chart thresholdChart(const GreyHistogram& histogram, const GreyOptimum& optimum,
                     const std::vector<RunThresholds>& runs)
{
    Chart chart{"Thresholds on the histogram", {"Grey level"}, {"% of pixels"}, {histogramSeries(histogram)}};
    const double peak = std::ranges::max(chart.series.front().y);
    const double rowHeight = 0.08 * peak;
    double top = peak + rowHeight * (static_cast<double>(runs.size()) + 0.5);
    chart.series.push_back(uprightsAt({Series::Kind::Segments, "Optimum", neutralGrey},
                                      thresholdsBetween(optimum.centres), 0, top));
    for (const RunThresholds& run : runs) {
        chart.series.push_back(uprightsAt({Series::Kind::Segments, run.title, run.color, 1}, run.levels,
                                          top - 0.8 * rowHeight, top));
        top -= rowHeight;
    }
    return chart;
}

Chart thresholdChart(const Comparison& comparison)
{
    const auto& optimum = comparison.contenders[comparison.selected].optimum;
    if (!optimum) {
        return {};
    }
    std::vector<RunThresholds> runs;
    for (const Contender& each : comparison.contenders) {
        if (each.optimum && each.optimum->centres == optimum->centres) {
            runs.push_back(
                {each.title, colorOf(each.settings), greyThresholdsOf(each.run->partition.centres())});
        }
    }
    return thresholdChart(comparison.input->asPhoto()->greyHistogram(), *optimum, runs);
}

} // namespace swarmseg
