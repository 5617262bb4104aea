#include "ui/pages/segment_page.h"

#include "core/workflows/project/project_photos.h"
#include "ui/canvas/pane_grid.h"
#include "ui/panels/area_panel.h"
#include "ui/panels/choose_k_panel.h"
#include "ui/panels/class_panel.h"
#include "ui/panels/count_panel.h"
#include "ui/panels/object_list.h"
#include "ui/panels/object_panel.h"
#include "ui/panels/photo_strip.h"
#include "ui/panels/plot_panel.h"
#include "ui/panels/run_summary.h"
#include "ui/panels/run_table.h"
#include "ui/panels/settings_panel.h"
#include "ui/panels/teach_panel.h"
#include "ui/panels/verdict_bar.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

/// The first part takes up any change of size. The name is what its sizes are remembered by.
QSplitter* newSplitter(Qt::Orientation orientation, const QString& name, QWidget* first, QWidget* second,
                       const QList<int>& sizes)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(0, 1);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(sizes);
    return splitter;
}

QWidget* stacked(std::initializer_list<QWidget*> parts, const QWidget* growing)
{
    auto* whole = new QWidget;
    auto* layout = new QVBoxLayout(whole);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* part : parts) {
        layout->addWidget(part, part == growing ? 1 : 0);
    }
    return whole;
}

} // namespace

SegmentPage::SegmentPage(Document& document, Editor& editor, PhotoNavigator& navigator,
                         const Teacher& teacher, Counter& counter, ViewState& view, QWidget* parent)
    : QWidget(parent),
      document_(document),
      view_(view),
      panes_(new PaneGrid(document.runs(), view)),
      photos_(new PhotoStrip(document, navigator)),
      plots_(new PlotPanel(document.runs())),
      classes_(new ClassPanel(document.runs(), editor, view)),
      areas_(new AreaPanel(document, view, panes_->camera())),
      objects_(new ObjectPanel(document, editor, view, panes_->camera())),
      teaching_(new TeachPanel(document, teacher, editor, navigator)),
      counting_(new CountPanel(document, editor, counter)),
      counted_(new ObjectList(counter)),
      summary_(new RunSummary(document.runs())),
      below_(new QStackedWidget),
      side_(makeSidePanel(document))
{
    connect(panes_, &PaneGrid::keepAsked, &editor, &Editor::keepRun);
    connect(panes_, &PaneGrid::removalAsked, &editor, &Editor::removeRun);
    connect(panes_, &PaneGrid::clicked, this,
            [this, &counter](QPoint pixel, Qt::KeyboardModifiers modifiers) {
                if (document_.project().counting.isOn) {
                    counter.mark(counter.count() != nullptr
                                     ? counter.count()->objects->numberAt(pixel.x(), pixel.y())
                                     : 0);
                } else {
                    classes_->selectAt(pixel, modifiers);
                }
            });
    connect(counted_, &ObjectList::chosen, panes_, &PaneGrid::bringIntoView);

    below_->addWidget(
        newSplitter(Qt::Horizontal, "plots-and-table", plots_, makeResults(document), {440, 880}));
    below_->addWidget(new ChooseKPanel(document));
    QSplitter* picture = newSplitter(Qt::Vertical, "picture-and-objects", stacked({panes_, photos_}, panes_),
                                     counted_, {500, 150});
    QSplitter* above =
        newSplitter(Qt::Horizontal, "picture-and-panel", picture, side_, {1000, side_->minimumWidth()});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(newSplitter(Qt::Vertical, "picture-and-plots", above, below_, {400, 230}));

    connect(&document_, &Document::changed, this, &SegmentPage::showWhatIsNeeded);
    connect(&document_.runs(), &RunList::changed, this, &SegmentPage::showWhatIsNeeded);
    connect(&view_, &ViewState::changed, this, &SegmentPage::showWhatIsNeeded);
    showWhatIsNeeded();
}

QWidget* SegmentPage::makeSidePanel(Document& document)
{
    auto* settings = new SettingsPanel(document);
    connect(settings, &SettingsPanel::chooseKToggled, this, [this](bool on) {
        below_->setCurrentIndex(on ? 1 : 0);
        showWhatIsNeeded();
    });
    areas_->layout()->setContentsMargins(classes_->layout()->contentsMargins() -
                                         QMargins(0, classes_->layout()->contentsMargins().top(), 0, 0));

    settings_ = settings;

    QWidget* side = stacked({settings, counting_, classes_, areas_, objects_, teaching_, summary_}, classes_);
    side->setObjectName("side-panel");
    side->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 40);
    return side;
}

void SegmentPage::showWhatIsNeeded()
{
    const bool panels = !view_->panelsHidden;
    const Project& project = document_.project();
    const bool counts = project.counting.isOn;
    const bool showsRuns = project.settings.hasCentres() && !counts;
    const bool needsBelow =
        showsRuns && (document_.runs().size() > 1 || view_->plots || below_->currentIndex() == 1);
    settings_->setVisible(!counts);
    classes_->setVisible(!project.countsWhatStandsOut());
    objects_->setVisible(project.isSelecting() && !counts);
    teaching_->setVisible(project.isTeaching() && !counts);
    counting_->setVisible(counts);
    counted_->setVisible(panels && counts);
    summary_->setVisible(showsRuns);
    side_->setVisible(panels);
    photos_->setVisible(panels && photoCount(document_.project()) > 1);
    below_->setVisible(panels && needsBelow);
    summary_->setPlotVisible(!needsBelow);
    document_.runs().setFidelityShown(panels && needsBelow && below_->currentIndex() == 0);
}

QWidget* SegmentPage::makeResults(Document& document) const
{
    auto* verdict = new VerdictBar(document);
    connect(verdict, &VerdictBar::studyAsked, this, &SegmentPage::studyAsked);
    auto* table = new RunTable(document.runs());
    return stacked({verdict, table}, table);
}

} // namespace swarmseg
