#include "ui/panels/class_panel.h"

#include "core/base/text.h"
#include "ui/plots/chart_plotter.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>
#include <QLabel>
#include <QVBoxLayout>

namespace swarmseg {

ClassPanel::ClassPanel(RunList& runs, ViewState& view, QWidget* parent)
    : QWidget(parent),
      runs_(runs),
      view_(view),
      title_(headingLabel({})),
      subtitle_(hintLabel()),
      list_(new GridView(tr("Classes"))),
      refreshing_(20, [this] { refresh(); })
{
    list_->setObjectName("classes");
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->horizontalHeader()->setStretchLastSection(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(title_);
    layout->addWidget(subtitle_);
    layout->addWidget(list_, 1);
    refresh();

    refreshing_.follow(runs_, &RunList::changed);
    refreshing_.follow(view_, &ViewState::changed);
    connect(&runs_, &RunList::changed, this, &ClassPanel::forgetStaleChoice);
    connect(list_, &GridView::rowsChosen, this, [this](const std::vector<int>& rows) {
        view_.update([&](ViewState::Values& values) {
            values.options.chosen.resize(rows.size());
            std::ranges::transform(rows, values.options.chosen.begin(), [](int row) { return row + 1; });
        });
    });
}

void ClassPanel::chooseAt(QPoint pixel, Qt::KeyboardModifiers modifiers)
{
    const Contender* selected = runs_.selected();
    const ClassId id =
        selected != nullptr && selected->classes ? selected->classes->at(pixel.x(), pixel.y()) : 0;
    if (id == 0) {
        return;
    }
    view_.update([&](ViewState::Values& values) {
        std::vector<ClassId>& chosen = values.options.chosen;
        if (!modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) {
            chosen.clear();
        }
        if (std::erase(chosen, id) == 0) {
            chosen.push_back(id);
        }
    });
}

void ClassPanel::addCommands(const QList<QAction*>& menu, const QList<QAction*>& buttons)
{
    list_->addActions(menu);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(list_, &GridView::doubleClicked, menu.front(), &QAction::trigger);
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    for (QAction* action : buttons) {
        row->addWidget(buttonFor(action));
    }
    static_cast<QVBoxLayout*>(layout())->addLayout(row);
}

GridModel::Row ClassPanel::rowOf(const Contender& selected, ClassId id, Color color) const
{
    const Comparison& comparison = runs_.comparison();
    const ShownClass& own = selected.legend.classes[id - 1];
    const double share = selected.legend.share(own);
    const QString count = (comparison.data->isPhoto() ? tr("%L1 pixels") : tr("%L1 rows")).arg(own.size);
    const QString hex = toQString(toHex(own.color));
    GridModel::Row row{{QString::number(id), id, count, toQColor(color)},
                       {own.style.name.empty() ? hex
                                               : fontMetrics().elidedText(toQString(own.style.name),
                                                                          Qt::ElideRight, width() / 3),
                        {},
                        toQString(own.style.name) + " " + hex},
                       {own.style.leftOut ? tr("left out") : shownPercent(share), share, count}};
    if (!comparison.data->isPhoto()) {
        const double spread = selected.run->segmentation.clusters[own.clusters.front()].spread();
        row[1] = {shown(spread, 4), spread, tr("The root mean square distance to the centre")};
    }
    if (comparison.scale) {
        row.push_back(
            {shown(comparison.scale->areaOf(own.size), 3), comparison.scale->areaOf(own.size), count});
    }
    if (const auto& footprint = own.footprint) {
        const QString box = tr("The middle of %1 × %2 pixels from x %3, y %4")
                                .arg(footprint->extent(0))
                                .arg(footprint->extent(1))
                                .arg(footprint->lowest[0])
                                .arg(footprint->lowest[1]);
        row.push_back({QLocale().toString(own.size), own.size, count});
        for (const double place : {footprint->place(0), footprint->place(1)}) {
            row.push_back({QString::number(qRound(place)), place, box});
        }
    }
    return row;
}

/// The number of a region means nothing in another cut.
void ClassPanel::forgetStaleChoice()
{
    const Contender* selected = runs_.selected();
    const Run* regions = selected != nullptr && selected->legend.ofRegions ? selected->run.get() : nullptr;
    if (std::exchange(regions_, regions) != regions && !view_->options.chosen.empty()) {
        view_.update([](ViewState::Values& values) { values.options.chosen.clear(); });
    }
}

void ClassPanel::refresh()
{
    const Comparison& comparison = runs_.comparison();
    const Contender* selected = runs_.selected();
    GridModel::Row header{{"#", 0}, {tr("Class")}, {tr("Share"), 0}};
    std::vector<GridModel::Row> rows;
    QString subtitle;
    if (selected != nullptr && selected->run) {
        for (const Color color : comparison.palette(comparison.selected, view_->options.view)) {
            rows.push_back(rowOf(*selected, static_cast<ClassId>(rows.size() + 1), color));
        }
        subtitle = tr("Shares of %L1 %2")
                       .arg(selected->legend.keptSize())
                       .arg(toQString(comparison.baseOfShares(comparison.selected)));
        subtitle.prepend(runs_.size() > 1 ? toQString(selected->title) + "\n" : "");
        if (!selected->settings.pins.empty()) {
            subtitle += "\n" + tr("Pinned: %1").arg(toQString(join(selected->settings.pins, ", ", toHex)));
        }
        header[1] = comparison.data->isPhoto() ? header[1] : GridModel::Cell{tr("Spread"), 0};
    }
    if (comparison.scale) {
        header.push_back({toQString(comparison.scale->unit) + "²", 0});
    }
    const bool ofRegions = selected != nullptr && selected->settings.detail;
    if (ofRegions) {
        header[1] = {tr("Colour")};
        header.insert(header.end(), {{tr("Pixels"), 0}, {"x", 0}, {"y", 0}});
    }
    setMinimumWidth(fontMetrics().horizontalAdvance('0') * (ofRegions ? 47 : 31));
    title_->setText(ofRegions ? tr("Regions") : tr("Classes"));
    subtitle_->setText(subtitle);
    list_->setCells(std::move(header), std::move(rows));
    std::vector<int> chosen;
    std::ranges::transform(view_->options.chosen, std::back_inserter(chosen),
                           [](ClassId id) { return id - 1; });
    list_->selectRows(chosen);
}

} // namespace swarmseg
