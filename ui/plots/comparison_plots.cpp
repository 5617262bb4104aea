#include "ui/plots/comparison_plots.h"

#include "core/workflows/comparison/charts.h"
#include "ui/plots/chart_view.h"

namespace swarmseg {

std::vector<Drawing> comparisonPlots(const Comparison& comparison)
{
    const ConvergenceOptions excess{.asExcess = true, .logarithmic = true};
    std::vector plots{ChartView::record("convergence", convergenceChart(comparison, {}).chart),
                      ChartView::record("excess", convergenceChart(comparison, excess).chart),
                      ChartView::record("distances", distanceChart(comparison))};
    if (comparison.input->isPhoto()) {
        plots.push_back(ChartView::record("colours", colorChart(comparison, 0, 2)));
    }
    return plots;
}

} // namespace swarmseg
