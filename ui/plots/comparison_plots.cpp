#include "ui/plots/comparison_plots.h"

#include "core/workflows/comparison/charts.h"
#include "core/workflows/comparison/threshold_chart.h"
#include "ui/plots/chart_view.h"

namespace swarmseg {

std::vector<Drawing> comparisonPlots(const Comparison& comparison, const PlotLayout& layout)
{
    std::vector<Drawing> plots;
    const auto add = [&](const std::string& name, const Chart& chart) {
        if (!chart.title.empty()) {
            plots.push_back(ChartView::record(name, chart, layout));
        }
    };
    add("convergence", convergenceChart(comparison, {}).chart);
    add("excess", convergenceChart(comparison, {.asExcess = true, .logarithmic = true}).chart);
    add("distances", distanceChart(comparison));
    add("colours", colorChart(comparison, 0, 2));
    add("thresholds", thresholdChart(comparison));
    return plots;
}

} // namespace swarmseg
