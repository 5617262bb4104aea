#include "ui/panels/run_summary.h"

#include "ui/panels/convergence_plot.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QLabel>

namespace swarmseg {

RunSummary::RunSummary(RunList& runs, QWidget* parent)
    : QWidget(parent), runs_(runs), plot_(new ConvergencePlot(runs)), refreshing_(60, [this] { refresh(); })
{
    plot_->setObjectName("convergence");
    plot_->setFixedHeight(8 * fontMetrics().height());

    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(0);
    grid->addWidget(plot_, 0, 0, 1, 4);
    grid->setRowMinimumHeight(1, 4);
    for (const std::string key : {"intra", "inter", "mse"}) {
        const Measure& measure = measureNamed(key);
        QLabel* value = headingLabel({});
        value->setObjectName(toQString(key));
        int row = 2;
        for (QLabel* label : {hintLabel(toQString(measure.title)), value}) {
            label->setAlignment(Qt::AlignCenter);
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            label->setToolTip(plainToolTip(toQString(measure.help)));
            grid->addWidget(label, row++, static_cast<int>(figures_.size()));
        }
        grid->setColumnStretch(static_cast<int>(figures_.size()), 1);
        figures_.emplace_back(&measure, value);
    }
    refreshing_.follow(runs_, &RunList::changed);
    refresh();
}

void RunSummary::setWatchAction(QAction* action)
{
    QToolButton* button = buttonFor(action);
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    qobject_cast<QGridLayout*>(layout())->addWidget(button, 2, static_cast<int>(figures_.size()), 2, 1);
    const auto showIfSwarms = [this, button] { // For other searches, the menu will do.
        button->setVisible(std::ranges::any_of(runs_.comparison().contenders, [](const Contender& each) {
            const Clusters* search = each.settings.find<Clusters>();
            return search != nullptr && algorithmNamed(search->algorithm).hasGenerations;
        }));
    };
    connect(&runs_, &RunList::changed, button, showIfSwarms);
    showIfSwarms();
}

void RunSummary::setPlotVisible(bool visible)
{
    if (visible == plot_->isHidden()) {
        plot_->setVisible(visible);
        refreshing_.request();
    }
}

void RunSummary::refresh()
{
    for (const auto& [measure, label] : figures_) {
        const auto value = runs_.selected() != nullptr ? measure->valueOf(*runs_.selected()) : std::nullopt;
        label->setText(value ? shown(*value, measure->digits) : "–");
    }
    if (!plot_->isHidden()) {
        plot_->displayCompactly();
    }
}

} // namespace swarmseg
