#include "ui/panels/plot_panel.h"

#include "ui/plots/chart_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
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
      convergence_(addChart("convergence", tr("Convergence"), {measure_, against_})),
      distances_(addChart("distances", tr("Distances"), {})),
      colors_(addChart("colors", tr("Colours"), {plane_}))
{
    setDocumentMode(true);
    measure_->setToolTip(plainToolTip(tr("The best cost so far, or its excess over the best of all runs.")));
    convergence_->setToolTip(plainToolTip(tr("Drag along a curve to replay that run's pictures.")));
    convergence_->enableScrubbing();
    connect(convergence_, &ChartView::scrubbed, this, [this](std::size_t series, std::size_t point) {
        if (const auto index = runs_.indexOf(curveIds_[series])) {
            runs_.replay(*index, point);
        }
    });
    connect(convergence_, &ChartView::scrubbingEnded, &runs_, &RunList::endReplay);
    connect(measure_, &QComboBox::activated, this, [this] { measureChosen_ = true; });
    connect(this, &QTabWidget::currentChanged, this, &PlotPanel::refresh);
    refreshing_.follow(runs_, &RunList::changed);
}

const Chart& PlotPanel::currentChart() const
{
    return currentWidget()->findChild<ChartView*>()->chart();
}

ChartView* PlotPanel::addChart(const QString& name, const QString& title,
                               const std::vector<QComboBox*>& options)
{
    auto* view = new ChartView;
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
    return view;
}

void PlotPanel::refresh()
{
    const auto& input = runs_.comparison().input;
    setTabVisible(indexOf(colors_->parentWidget()), !input || input->isPhoto());
    auto* view = currentWidget()->findChild<ChartView*>();
    if (runs_.size() == 0) {
        view->setChart({});
    } else if (view == convergence_) {
        refreshConvergence();
    } else if (view == distances_) {
        view->setChart(distanceChart(runs_.comparison()));
    } else {
        refreshColors();
    }
}

void PlotPanel::refreshConvergence()
{
    if (!measureChosen_) { // Several curves lie on top of each other on a plain scale.
        measure_->setCurrentIndex(runs_.size() > 1 ? 3 : 0);
    }
    const int measure = measure_->currentIndex();
    ConvergenceChart curves =
        convergenceChart(runs_.comparison(), {against_->currentIndex() == 1, measure >= 2, measure % 2 == 1});
    curveIds_.resize(curves.contenders.size());
    std::ranges::transform(curves.contenders, curveIds_.begin(),
                           [&](std::size_t index) { return runs_.place(index).id; });
    convergence_->setChart(std::move(curves.chart));
}

void PlotPanel::refreshColors()
{
    const auto names = axisNames(runs_.comparison());
    for (int index = 0; index < plane_->count(); ++index) {
        plane_->setItemText(
            index, tr("%1 and %2")
                       .arg(toQString(names[planes[index].first]), toQString(names[planes[index].second])));
    }
    const auto [across, up] = planes[plane_->currentIndex()];
    colors_->setChart(colorChart(runs_.comparison(), across, up));
}

} // namespace swarmseg
