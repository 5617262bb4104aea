#pragma once

#include "core/workflows/comparison/measures.h"
#include "ui/document/run_list.h"
#include "ui/widgets/deferred.h"

#include <QWidget>

class QLabel;

namespace swarmseg {

class ConvergencePlot;

/// The selected run at a glance: its convergence, its distances and its error.
class RunSummary : public QWidget {
    Q_OBJECT

public:
    explicit RunSummary(RunList& runs, QWidget* parent = nullptr);

    /// It is not needed while the large plots show.
    void setPlotVisible(bool visible);
    void setWatchAction(QAction* action);

private:
    void refresh();

    RunList& runs_;
    ConvergencePlot* plot_;
    std::vector<std::pair<const Measure*, QLabel*>> figures_;
    Deferred refreshing_;
};

} // namespace swarmseg
