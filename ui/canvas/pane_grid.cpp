#include "ui/canvas/pane_grid.h"

#include "core/engine/render/grid.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/comparison/verdict.h"
#include "core/workflows/project/table_input.h"
#include "ui/plots/chart_plotter.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QComboBox>
#include <QPainter>

namespace swarmseg {
namespace {

constexpr int noRun = 0;
constexpr int gap = 4;

} // namespace

PaneGrid::PaneGrid(RunList& runs, ViewState& view, QWidget* parent)
    : QWidget(parent),
      runs_(runs),
      view_(view),
      original_(newPane(noRun)),
      wipe_(newPane(noRun)),
      before_(new QComboBox)
{
    setMinimumSize(320, 200);
    before_->setObjectName("before");
    before_->setAccessibleName(tr("Left of the line"));
    before_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    wipe_->addLeading(before_);
    connect(before_, &QComboBox::activated, this, &PaneGrid::refresh);
    connect(&runs_, &RunList::changed, this, &PaneGrid::refresh);
    connect(&runs_, &RunList::scenesChanged, this, &PaneGrid::refresh);
    connect(&view_, &ViewState::changed, this, &PaneGrid::refresh);
}

PaneGrid::~PaneGrid()
{
    qDeleteAll(findChildren<Pane*>()); // Before the camera that they use.
}

bool PaneGrid::isCurrent() const
{
    return std::ranges::all_of(shown_, [](Pane* pane) { return pane->canvas().isCurrent(); });
}

double PaneGrid::scale() const
{
    return shown_.empty() ? 1 : shown_.front()->canvas().scale();
}

void PaneGrid::zoomTo(double scale)
{
    if (!shown_.empty()) {
        shown_.front()->canvas().zoomTo(scale);
    }
}

void PaneGrid::bringIntoView(const Box& part)
{
    if (!shown_.empty()) {
        shown_.front()->canvas().bringIntoView(QRectF(part.left, part.top, part.width, part.height));
    }
}

Pane* PaneGrid::newPane(int id)
{
    auto* pane = new Pane(camera_, this);
    pane->hide();
    const Canvas* canvas = &pane->canvas();
    const auto select = [this, id] {
        if (const auto index = runs_.indexOf(id)) {
            runs_.select(*index);
        }
    };
    connect(pane, &Pane::captionClicked, this, select);
    connect(canvas, &Canvas::focused, this, select);
    connect(canvas, &Canvas::clicked, this, select);
    connect(canvas, &Canvas::clicked, this, &PaneGrid::clicked);
    connect(canvas, &Canvas::menuAsked, this, select);
    connect(canvas, &Canvas::menuAsked, this, [this, pane](std::optional<QPoint> pixel, QPoint onScreen) {
        Q_EMIT menuAsked(pixel, onScreen, runs_.size() > 1 ? pane->actions() : QList<QAction*>());
    });
    connect(canvas, &Canvas::hovered, this,
            [this, id] { Q_EMIT hovered(runs_.indexOf(id).value_or(runs_.comparison().selected)); });
    if (id != noRun) {
        addRunCommands(*pane, id);
    }
    return pane;
}

void PaneGrid::addRunCommands(Pane& pane, int id)
{
    const auto add = [&](const QString& name, const QString& text, const QString& help, auto command) {
        QAction* action = makeAction(&pane, name, Icon::Yes, text, {}, [this, id, command](bool checked) {
            if (const auto index = runs_.indexOf(id)) {
                command(*index, checked);
            }
        });
        pane.addCommand(explained(action, help));
        return action;
    };
    add("keep", tr("Keep"), tr("Keep this run when the settings change"),
        [this](std::size_t index, bool checked) { Q_EMIT keepAsked(index, checked); })
        ->setCheckable(true);
    QAction* enlarge =
        add("enlarge", tr("Enlarge"), tr("Show this run alone"), [this](std::size_t index, bool checked) {
            runs_.select(index);
            view_.update([&](ViewState::Values& values) { values.enlarged = checked; });
        });
    enlarge->setCheckable(true);
    connect(&pane.canvas(), &Canvas::doubleClicked, enlarge, &QAction::trigger);
    add("close", tr("Remove"), tr("Remove this run"),
        [this](std::size_t index, bool) { Q_EMIT removalAsked(index); });
}

void PaneGrid::refresh()
{
    const auto& input = runs_.comparison().input;
    if (!input) {
        return;
    }
    if (!picture_ || &picture_->colors() != &input->illustration()->colors()) { // A new mask keeps the zoom.
        camera_.reset({input->illustration()->width(), input->illustration()->height()});
    }
    picture_ = runs_.comparison().picture();
    original_->canvas().setScene({picture_});
    original_->setCaption({tr("Original")});
    axes_.reset();
    if (const TableInput* table = input->asTable()) {
        const auto [first, second] = table->scatter().explained;
        original_->setCaption({table->data().truth() ? tr("Known classes") : tr("Rows")});
        axes_ = {{tr("PC1 (%1)").arg(shownPercent(first)), tr("PC2 (%1)").arg(shownPercent(second))},
                 table->scatter().edges};
    }
    refreshPanes();
    refreshWipe();

    shown_.clear();
    if (view_->wipe && runs_.size() > 0) {
        shown_ = {wipe_};
    } else if ((view_->enlarged || runs_.comparison().countsWhatStandsOut()) && runs_.size() > 0) {
        shown_ = {panes_.at(runs_.place(runs_.comparison().selected).id)};
    } else {
        if (view_->original || runs_.size() == 0) {
            shown_ = {original_};
        }
        for (std::size_t index = 0; index < runs_.size(); ++index) {
            shown_.push_back(panes_.at(runs_.place(index).id));
        }
    }
    arrange();
}

void PaneGrid::refreshPanes()
{
    std::erase_if(panes_, [&](const auto& entry) {
        if (runs_.indexOf(entry.first)) {
            return false;
        }
        entry.second->deleteLater(); // Its own button may be what removed it.
        return true;
    });
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        Pane*& pane = panes_[runs_.place(index).id];
        pane = pane != nullptr ? pane : newPane(runs_.place(index).id);
        refreshRunPane(*pane, index);
    }
}

void PaneGrid::refreshRunPane(Pane& pane, std::size_t index)
{
    pane.canvas().setScene(sceneOf(index));
    pane.setCaption(captionOf(index));
    auto* keep = pane.findChild<QAction*>("keep");
    keep->setChecked(runs_.comparison().contenders[index].kept);
    keep->setEnabled(runs_.comparison().contenders[index].run != nullptr &&
                     runs_.comparison().contenders[index].settings.hasCentres());
    pane.findChild<QAction*>("enlarge")->setChecked(view_->enlarged);
    pane.findChild<QAction*>("enlarge")->setEnabled(runs_.size() > 1 || view_->original || view_->enlarged);
    pane.findChild<QAction*>("close")->setEnabled(runs_.size() > 1);
}

Scene PaneGrid::sceneOf(std::size_t index) const
{
    Scene scene = view_->peeking ? Scene{picture_} : runs_.scene(index, view_->options);
    scene.restFaint = view_->restFaint && scene.view == View::OneClass;
    return scene;
}

void PaneGrid::refreshWipe()
{
    if (!view_->wipe || runs_.size() == 0) {
        wipe_->canvas().setScene({});
        return;
    }
    const Comparison& comparison = runs_.comparison();
    const int id = before_->currentData().toInt();
    before_->clear();
    before_->addItem(tr("Original"), noRun);
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        before_->addItem(toQString(comparison.contenders[index].title), runs_.place(index).id);
    }
    before_->setCurrentIndex(std::max(0, before_->findData(id)));

    const auto before = runs_.indexOf(id);
    wipe_->canvas().setScene(sceneOf(comparison.selected),
                             before ? runs_.scene(*before, view_->options) : Scene{picture_});
    Pane::Caption caption = captionOf(comparison.selected);
    caption.title = tr("%1 on the right").arg(caption.title);
    caption.selected = false;
    wipe_->setCaption(caption);
}

QString PaneGrid::titleOf(const Contender& contender) const
{
    const QString title = toQString(contender.title);
    const int count = contender.run ? contender.run->partition.k() : 0;
    if (contender.settings.selectsObjects()) {
        const Legend& legend = contender.legend;
        return legend.selected.empty() || legend.find(legend.selected.back())->style.name.empty()
                   ? title
                   : tr("Selecting %1").arg(toQString(legend.find(legend.selected.back())->name()));
    }
    if (contender.settings.find<RegionOptions>() != nullptr) {
        const QString many = count == 0 ? tr("Regions") : tr("%1 regions").arg(count);
        const QString regions = count == 1 ? tr("1 region") : many;
        return runs_.size() > 1 ? tr("%1 by %2").arg(regions, title) : regions;
    }
    return count > 0 && contender.settings.find<Clusters>() != nullptr &&
                   contender.settings.searchOrOrigin().maxK
               ? tr("%1: k = %2").arg(title).arg(count)
               : title;
}

Pane::Caption PaneGrid::captionOf(std::size_t index) const
{
    const Comparison& comparison = runs_.comparison();
    if (comparison.countsWhatStandsOut()) {
        return {view_->peeking ? tr("Original") : tr("What stands out from the backdrop")};
    }
    const Contender& contender = comparison.contenders[index];
    Pane::Caption caption{view_->peeking ? tr("Original") : titleOf(contender),
                          toQString(standingOf(comparison, index)),
                          contender.settings.hasCentres() ? toQColor(colorOf(contender.settings)) : QColor()};
    caption.selected = index == comparison.selected && runs_.size() > 1;
    const auto& replay = runs_.replayed();
    if (replay && replay->id == runs_.place(index).id) {
        caption.badge = tr("evaluation %L1").arg(replay->point.evaluations);
    } else if (!contender.run) {
        caption.progress =
            contender.settings.hasCentres() ? std::optional(runs_.place(index).progress) : std::nullopt;
    } else if (view_->options.view == View::Difference && runs_.size() > 1) {
        const auto& agreement = contender.agreement;
        caption.badge = agreement ? tr("%1 differs").arg(shownPercent(agreement->differingShare)) : QString();
        caption.badge = index == comparison.selected ? tr("reference") : caption.badge;
    } else {
        caption.winner = isWinner(comparison, index);
        const SearchResult* search = contender.run->search();

        if (search != nullptr && search->clustering.stopped) {
            caption.title = tr("%1 (stopped)").arg(caption.title);
        }
    }
    return caption;
}

void PaneGrid::arrange()
{
    const int count = static_cast<int>(shown_.size());
    if (count == 0) {
        return;
    }
    const double aspect = 1.0 * picture_->width() / picture_->height();
    const int caption = Pane::captionHeight(fontMetrics()) + gap;
    const int columns = bestColumns(count, aspect, width(), height(), caption);
    const int rows = (count + columns - 1) / columns;
    const QSize cell((width() - gap) / columns, (height() - gap) / rows);
    for (int place = 0; place < count; ++place) {
        shown_[place]->setGeometry(gap + place % columns * cell.width(),
                                   gap + place / columns * cell.height(), cell.width() - gap,
                                   cell.height() - gap);
        shown_[place]->canvas().setAxes(axes_);
        shown_[place]->show();
    }
    for (Pane* pane : findChildren<Pane*>()) {
        if (!std::ranges::contains(shown_, pane)) {
            pane->canvas().clearFocus(); // Or the focus would move on, and select another run.
            pane->hide();
        }
    }
    Q_EMIT arranged();
}

void PaneGrid::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void PaneGrid::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), backdropColor(palette()));
}

} // namespace swarmseg
