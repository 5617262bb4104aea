#include "ui/panels/convergence_plot.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace swarmseg {

ConvergencePlot::ConvergencePlot(RunList& runs, QWidget* parent) : ChartView(parent), runs_(runs)
{
    setToolTip(plainToolTip(tr("Convergence. Drag along a curve to replay that run's pictures.")));
    enableScrubbing();
    connect(this, &ChartView::scrubbed, this, [this](std::size_t series, std::size_t point) {
        if (const auto index = runs_.indexOf(curveIds_[series])) {
            runs_.replay(*index, point);
        }
    });
    connect(this, &ChartView::scrubbingEnded, &runs_, &RunList::endReplay);
}

void ConvergencePlot::display(const ConvergenceOptions& options)
{
    setChart(chartOf(options));
}

void ConvergencePlot::displayCompactly()
{
    Chart compact = chartOf({});
    compact.x.label =
        tr("%1 by evaluations").arg(toQString(std::exchange(compact.y.label, {}))).toStdString();
    for (Series& curve : compact.series) {
        curve.name.clear();
    }
    setChart(std::move(compact));
}

Chart ConvergencePlot::chartOf(const ConvergenceOptions& options)
{
    const Contender* selected = runs_.selected();
    const bool isFixed = selected != nullptr && selected->settings.find<Clusters>() == nullptr;
    setPlaceholder(isFixed ? tr("The centres are fixed, so there is no search to plot.") : QString());
    ConvergenceChart curves =
        selected != nullptr ? convergenceChart(runs_.comparison(), options) : ConvergenceChart();
    curveIds_.resize(curves.contenders.size());
    std::ranges::transform(curves.contenders, curveIds_.begin(),
                           [&](std::size_t index) { return runs_.place(index).id; });
    return curves.chart;
}

} // namespace swarmseg
