#pragma once

#include "core/workflows/comparison/charts.h"
#include "ui/document/run_list.h"
#include "ui/widgets/deferred.h"

#include <QShowEvent>
#include <QTabWidget>

class QComboBox;
class QLineEdit;

namespace swarmseg {

class ChartView;
class ConvergencePlot;

/// The plots of the runs, one at a time.
class PlotPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit PlotPanel(RunList& runs, QWidget* parent = nullptr);

    /// Of the tab that is chosen, even while the panel is hidden.
    Chart currentChart() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addChart(ChartView* view, const QString& name, const QString& title,
                  const std::vector<QComboBox*>& options);
    ConvergenceOptions convergenceOptions() const;
    void refresh();
    void nameColorAxes();

    RunList& runs_;
    Deferred refreshing_;
    QComboBox* measure_;
    QComboBox* against_;
    QComboBox* plane_;
    ConvergencePlot* convergence_;
    ChartView* distances_;
    ChartView* colors_;
    ChartView* thresholds_;
    QLineEdit* thresholdValues_; ///< To copy from.

    bool measureChosen_ = false;
};

} // namespace swarmseg
