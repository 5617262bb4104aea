#include "ui/pages/segment_page.h"

#include "core/workflows/comparison/verdict.h"
#include "ui/canvas/pane_grid.h"
#include "ui/panels/area_panel.h"
#include "ui/panels/choose_k_panel.h"
#include "ui/panels/class_panel.h"
#include "ui/panels/plot_panel.h"
#include "ui/panels/run_table.h"
#include "ui/panels/settings_panel.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

/// The part at `growing` takes up any change of size, and cannot be folded away.
void split(QSplitter& splitter, const QString& name, const QList<QWidget*>& parts, const QList<int>& sizes,
           int growing)
{
    splitter.setObjectName(name);
    for (QWidget* part : parts) {
        splitter.addWidget(part);
    }
    splitter.setStretchFactor(growing, 1);
    splitter.setCollapsible(growing, false);
    splitter.setSizes(sizes);
}

} // namespace

SegmentPage::SegmentPage(Document& document, Editor& editor, ViewState& view, QWidget* parent)
    : QSplitter(Qt::Vertical, parent),
      panes_(new PaneGrid(document.runs(), view)),
      plots_(new PlotPanel(document.runs())),
      classes_(new ClassPanel(document.runs(), editor, view)),
      areas_(new AreaPanel(document, view, panes_->camera()))
{
    classes_->layout()->addWidget(areas_);
    connect(panes_, &PaneGrid::keepAsked, &editor, &Editor::keepRun);
    connect(panes_, &PaneGrid::removalAsked, &editor, &Editor::removeRun);
    connect(panes_, &PaneGrid::clicked, classes_, &ClassPanel::selectAt);
    auto* settings = new SettingsPanel(document);
    auto* top = new QSplitter;
    split(*top, "top", {settings, panes_, classes_}, {230, 870, 240}, 1);
    auto* bottom = new QSplitter;
    split(*bottom, "bottom", {plots_, makeResults(document.runs())}, {500, 840}, 1);
    auto* below = new QStackedWidget;
    below->addWidget(bottom);
    below->addWidget(new ChooseKPanel(document));
    connect(settings, &SettingsPanel::chooseKToggled, below,
            [below](bool on) { below->setCurrentIndex(on ? 1 : 0); });
    split(*this, "page", {top, below}, {420, 222}, 0);
}

QWidget* SegmentPage::makeResults(RunList& runs)
{
    QLabel* verdict = plainLabel();
    verdict->setObjectName("verdict");
    verdict->setWordWrap(true);
    verdict->setContentsMargins(6, 4, 6, 4);
    connect(&runs, &RunList::changed, verdict, [verdict, &runs] {
        if (runs.size() < 2) {
            verdict->setText(
                tr("Compare races the algorithms against each other. Keep a run to see it beside the next."));
        } else {
            verdict->setText(runs.comparison().isFinished() ? toQString(verdictOf(runs.comparison()))
                                                            : tr("Running…"));
        }
        verdict->setForegroundRole(runs.size() < 2 ? QPalette::PlaceholderText : QPalette::WindowText);
    });
    auto* results = new QWidget;
    auto* layout = new QVBoxLayout(results);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(verdict);
    layout->addWidget(new RunTable(runs), 1);
    return results;
}

} // namespace swarmseg
