#pragma once

#include "core/workflows/comparison/charts.h"
#include "ui/document/run_list.h"
#include "ui/plots/chart_view.h"

namespace swarmseg {

/// The curves of the runs. Dragging along one replays that run's pictures.
class ConvergencePlot : public ChartView {
    Q_OBJECT

public:
    explicit ConvergencePlot(RunList& runs, QWidget* parent = nullptr);

    void display(const ConvergenceOptions& options);
    /// For where there is little room: with no legend, and with both axes named below.
    void displayCompactly();

private:
    Chart chartOf(const ConvergenceOptions& options);

    RunList& runs_;
    std::vector<int> curveIds_; ///< Of the place of each curve's run.
};

} // namespace swarmseg
