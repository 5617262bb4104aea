#include "ui/panels/class_panel.h"

#include "core/engine/base/text.h"
#include "core/workflows/project/photo_input.h"
#include "ui/plots/chart_plotter.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"

#include <QAbstractItemView>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLocale>
#include <QStringList>
#include <QVBoxLayout>
#include <algorithm>
#include <optional>

namespace swarmseg {

ClassPanel::ClassPanel(const RunList& runs, Editor& editor, const ViewState& view, QWidget* parent)
    : QWidget(parent),
      runs_(runs),
      editor_(editor),
      view_(view),

      buttons_(new QWidget),
      title_(headingLabel({})),
      subtitle_(hintLabel()),
      list_(new GridView(tr("Classes"))),
      refreshing_(20, [this] { refresh(); })
{
    list_->setObjectName("classes");
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setFlexibleColumn(1);

    list_->setMinimumHeight(4 * list_->verticalHeader()->defaultSectionSize());
    title_->setMinimumHeight(fontMetrics().height() +
                             12); // So that the list stays put when the buttons come.
    auto* heading = new QHBoxLayout;
    heading->addWidget(title_, 1);
    heading->addWidget(buttons_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(9, 0, 9, 0);
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(list_, 1);
    layout->addWidget(subtitle_); // Below, where a further line moves no row of the list.
    refresh();
    refreshing_.follow(runs_, &RunList::changed);
    refreshing_.follow(view_, &ViewState::changed);
    connect(list_, &GridView::rowsChosen, this, [this](const std::vector<int>& rows) {
        std::vector<ClassId> ids(rows.size());
        std::ranges::transform(rows, ids.begin(), [this](int row) { return listed_[row]; });
        editor_.select(ids);
    });
}

void ClassPanel::selectAt(QPoint pixel, Qt::KeyboardModifiers modifiers)
{
    const Contender* contender = runs_.selected();
    const ClassId id =
        contender != nullptr && contender->classes ? contender->classes->at(pixel.x(), pixel.y()) : 0;
    if (id == 0) {
        return;
    }
    std::vector<ClassId> ids = modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)
                                   ? contender->legend.selected
                                   : std::vector<ClassId>();
    if (std::erase(ids, id) == 0) {
        ids.push_back(id);
    }
    editor_.select(ids);
}

void ClassPanel::addCommands(const QList<QAction*>& menu, const QList<QAction*>& buttons)
{
    list_->addActions(menu);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(list_, &GridView::doubleClicked, menu.front(), &QAction::trigger);
    auto* row = new QHBoxLayout(buttons_);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (QAction* action : buttons) {
        QToolButton* button = buttonFor(action);
        row->addWidget(button);
        button->setVisible(action->isVisible());
        connect(action, &QAction::visibleChanged, button, [=] { button->setVisible(action->isVisible()); });
    }
}

GridModel::Row ClassPanel::headerOf() const
{
    const Comparison& comparison = runs_.comparison();
    const bool isTable = comparison.input && !comparison.input->isPhoto();
    const QString kind = comparison.isOfObjects() ? tr("Object") : tr("Class");
    GridModel::Row header{
        {"#", 0}, isTable ? GridModel::Cell{tr("Spread"), 0} : GridModel::Cell{kind}, {tr("Share"), 0}};
    if (comparison.scale) {
        header.push_back({toQString(comparison.scale->unit) + "²", 0});
    } else if (comparison.isOfObjects()) {
        header.push_back({tr("Pixels"), 0});
    }
    return header;
}

GridModel::Row ClassPanel::rowOf(const ShownClass& own, double share, Color color) const
{
    const Comparison& comparison = runs_.comparison();
    QString count = (comparison.input->isPhoto() ? tr("%L1 pixels") : tr("%L1 rows")).arg(own.size);
    if (own.footprint && own.footprint->pixels > 0) {
        count = tr("%1, around x %2, y %3")
                    .arg(count)
                    .arg(qRound(own.footprint->place(0)))
                    .arg(qRound(own.footprint->place(1)));
    }
    const QString hex = toQString(toHex(own.color));
    const QString name = toQString(own.style.name);
    GridModel::Row row{{QString::number(own.id), own.id, count, toQColor(color)},
                       {name.isEmpty() ? hex : name, {}, name + " " + hex},
                       {own.style.leftOut ? tr("left out") : shownPercent(share), share, count}};
    if (!comparison.input->isPhoto()) {
        const double spread = runs_.selected()->run->partition.parts[own.part.value_or(0)].spread();
        row[1] = {shown(spread, 4), spread, tr("The root mean square distance to the centre")};
    }
    if (comparison.scale) {
        row.push_back(
            {shown(comparison.scale->areaOf(own.size), 3), comparison.scale->areaOf(own.size), count});
    } else if (comparison.isOfObjects()) {
        row.push_back({tr("%L1").arg(own.size), own.size, count});
    }
    return row;
}

const AreaTally* ClassPanel::selectedArea(const Legend& legend) const
{
    const PhotoInput* photo = runs_.comparison().input->asPhoto();
    const std::optional<std::size_t> index = view_->area;
    if (photo == nullptr || !index || *index >= photo->marked().areas.size()) {
        return nullptr;
    }
    const auto found = std::ranges::find(legend.areas, photo->marked().areas[*index].name, &AreaTally::name);
    return found != legend.areas.end() && !found->excluded ? &*found : nullptr;
}

QString ClassPanel::subtitleOf(const Legend& legend, const AreaTally* area) const
{
    const Contender& contender = *runs_.selected();
    const QString base = area != nullptr
                             ? tr("counted pixels in %1").arg(toQString(area->name))
                             : toQString(runs_.comparison().baseOfShares(runs_.comparison().selected));
    QStringList lines{tr("Shares of %L1 %2").arg(legend.countedSize()).arg(base)};
    if (runs_.size() > 1) {
        lines.front() =
            tr("%1: shares of %L2 %3").arg(toQString(contender.title)).arg(legend.countedSize()).arg(base);
    }
    if (const std::vector<Color>& pins = contender.settings.searchOrOrigin().pins; !pins.empty()) {
        lines.append(tr("Pinned: %1").arg(toQString(join(pins, ", ", toHex))));
    }
    return lines.join('\n');
}

void ClassPanel::refresh()
{
    const Contender* contender = runs_.selected();
    std::vector<GridModel::Row> rows;
    std::vector<int> selectedRows;
    listed_.clear();
    subtitle_->clear();
    title_->setText(runs_.comparison().isOfObjects() ? tr("Objects") : tr("Classes"));
    if (contender != nullptr && (contender->run || !editor_.selected().empty())) {
        const AreaTally* area = selectedArea(contender->legend);
        const Legend legend = area != nullptr ? contender->legend.within(*area) : contender->legend;
        const std::vector<Color> colors =
            runs_.comparison().palette(runs_.comparison().selected, view_->options.view);
        for (const ShownClass& own : legend.classes) {
            if (std::ranges::binary_search(legend.selected, own.id)) {
                selectedRows.push_back(static_cast<int>(rows.size()));
            }
            rows.push_back(rowOf(own, legend.share(own), colors[own.id - 1]));
            listed_.push_back(own.id);
        }
        subtitle_->setText(legend.size() > 0 || !editor_.isTeaching() ? subtitleOf(legend, area) : QString());
    }

    buttons_->setVisible(!editor_.selected().empty());

    list_->setCells(headerOf(), std::move(rows));
    list_->selectRows(selectedRows);
}

} // namespace swarmseg
