#include "ui/panels/plot_panel.h"

#include "core/workflows/comparison/quality.h"
#include "core/workflows/comparison/threshold_chart.h"
#include "ui/panels/convergence_plot.h"
#include "ui/plots/chart_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

constexpr std::array<std::pair<int, int>, 3> planes{{{0, 2}, {0, 1}, {1, 2}}};

QComboBox* choiceOf(const QString& name, const QStringList& items)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->addItems(items);
    return box;
}

} // namespace

PlotPanel::PlotPanel(RunList& runs, QWidget* parent)
    : QTabWidget(parent),
      runs_(runs),
      refreshing_(60, [this] { refresh(); }),
      measure_(choiceOf(tr("Vertical axis"), {tr("Cost"), tr("Cost, log"), tr("Excess"), tr("Excess, log")})),
      against_(choiceOf(tr("Horizontal axis"), {tr("by evaluations"), tr("by time")})),
      plane_(choiceOf(tr("Colour axes"), {"", "", ""})),
      convergence_(new ConvergencePlot(runs)),
      distances_(new ChartView),
      colors_(new ChartView),
      thresholds_(new ChartView),
      thresholdValues_(new QLineEdit)
{
    addChart(convergence_, "large-convergence", tr("Convergence"), {measure_, against_});
    addChart(distances_, "distances", tr("Distances"), {});
    addChart(colors_, "colors", tr("Colours"), {plane_});
    addChart(thresholds_, "thresholds", tr("Thresholds"), {});
    thresholdValues_->setReadOnly(true);
    thresholdValues_->setFrame(false);
    thresholdValues_->setAccessibleName(tr("The thresholds as numbers"));
    thresholds_->parentWidget()->layout()->addWidget(thresholdValues_);
    setDocumentMode(true);
    measure_->setToolTip(plainToolTip(tr("The best cost so far, or its excess over the best of all runs.")));

    connect(measure_, &QComboBox::activated, this, [this] { measureChosen_ = true; });
    connect(this, &QTabWidget::currentChanged, this, &PlotPanel::refresh);
    refreshing_.follow(runs_, &RunList::changed);
}

Chart PlotPanel::currentChart() const
{
    const auto* view = currentWidget()->findChild<ChartView*>();
    if (runs_.size() == 0) {
        return {};
    }
    if (view == convergence_) {
        return convergenceChart(runs_.comparison(), convergenceOptions()).chart;
    }
    if (view == thresholds_) {
        return thresholdChart(runs_.comparison());
    }
    const auto [across, up] = planes[plane_->currentIndex()];
    return view == distances_ ? distanceChart(runs_.comparison())
                              : colorChart(runs_.comparison(), across, up);
}

ConvergenceOptions PlotPanel::convergenceOptions() const
{
    constexpr int logarithmicExcess = 3; // Several curves lie on top of each other on a plain scale.
    const int usual = runs_.size() > 1 ? logarithmicExcess : 0;
    measure_->setCurrentIndex(measureChosen_ ? measure_->currentIndex() : usual);
    return {against_->currentIndex() == 1, measure_->currentIndex() >= 2, measure_->currentIndex() % 2 == 1};
}

void PlotPanel::showEvent(QShowEvent* event)
{
    QTabWidget::showEvent(event);
    refreshing_.request();
}

void PlotPanel::addChart(ChartView* view, const QString& name, const QString& title,
                         const std::vector<QComboBox*>& options)
{
    view->setObjectName(name);
    auto* page = new QWidget;
    page->setAutoFillBackground(true);
    page->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(view, 1);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 0, 6, 4);
    row->setSpacing(6);
    for (QComboBox* option : options) {
        row->addWidget(option);
        connect(option, &QComboBox::activated, this, [this] { refreshing_.request(); });
    }
    row->addStretch();
    layout->addLayout(row);
    addTab(page, title);
}

void PlotPanel::refresh()
{
    const auto& input = runs_.comparison().input;
    const auto showTab = [this](const ChartView* view, bool shown) {
        // A call that changes nothing makes Qt forget that an earlier one did.
        if (const int tab = indexOf(view->parentWidget()); isTabVisible(tab) != shown) {
            setTabVisible(tab, shown);
        }
    };
    showTab(colors_, !input || input->isPhoto());
    showTab(thresholds_, runs_.selected() != nullptr && hasExactOptimum(*input, *runs_.selected()));
    if (!isVisible()) {
        return;
    }
    if (auto* view = currentWidget()->findChild<ChartView*>(); view == convergence_) {
        convergence_->display(convergenceOptions());
    } else if (runs_.size() > 0) {
        nameColorAxes();
        view->setChart(currentChart());
        const QString values = toQString(thresholdsInWords(runs_.comparison()));
        thresholdValues_->setText(QString(values).replace('\n', "   "));
        thresholdValues_->setCursorPosition(0);
        thresholdValues_->setToolTip(plainToolTip(values));
    }
}

void PlotPanel::nameColorAxes()
{
    const auto names = axisNames(runs_.comparison());
    for (int index = 0; index < plane_->count(); ++index) {
        plane_->setItemText(
            index, tr("%1 and %2")
                       .arg(toQString(names[planes[index].first]), toQString(names[planes[index].second])));
    }
}

} // namespace swarmseg
