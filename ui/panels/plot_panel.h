#pragma once

#include "core/workflows/comparison/charts.h"
#include "ui/document/run_list.h"
#include "ui/widgets/deferred.h"

#include <QTabWidget>

class QComboBox;

namespace swarmseg {

class ChartView;

/// The plots of the runs, one at a time.
class PlotPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit PlotPanel(RunList& runs, QWidget* parent = nullptr);

    const Chart& currentChart() const;

private:
    ChartView* addChart(const QString& name, const QString& title, const std::vector<QComboBox*>& options);
    void refresh();
    void refreshConvergence();
    void refreshColors();

    RunList& runs_;
    Deferred refreshing_;
    QComboBox* measure_;
    QComboBox* against_;
    QComboBox* plane_;
    ChartView* convergence_;
    ChartView* distances_;
    ChartView* colors_;
    std::vector<int> curveIds_;
    bool measureChosen_ = false;
};

} // namespace swarmseg
