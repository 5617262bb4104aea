#include "ui/panels/class_panel.h"

#include "ui/plots/chart_plotter.h"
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
      subtitle_(hintLabel()),
      list_(new GridView(tr("Classes"))),
      refreshing_(20, [this] { refresh(); })
{
    list_->setObjectName("classes");
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->horizontalHeader()->setStretchLastSection(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(headingLabel(tr("Classes")));
    layout->addWidget(subtitle_);
    layout->addWidget(list_, 1);
    setMinimumWidth(fontMetrics().horizontalAdvance('0') * 28);

    refreshing_.follow(runs_, &RunList::changed);
    refreshing_.follow(view_, &ViewState::changed);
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

void ClassPanel::refresh()
{
    const Contender* selected = runs_.selected();
    const bool isPhoto = selected == nullptr || runs_.comparison().data->isPhoto();
    const auto sizeText = [&](std::int64_t size) {
        return (isPhoto ? tr("%L1 pixels") : tr("%L1 rows")).arg(size);
    };
    std::vector<GridModel::Row> rows;
    QString subtitle;
    if (selected != nullptr && selected->run) {
        const Segmentation& segmentation = selected->run->segmentation;
        const std::vector<Color> colors =
            runs_.comparison().palette(runs_.comparison().selected, view_->options.view);
        for (const Cluster& cluster : segmentation.clusters) {
            const std::size_t number = rows.size() + 1;
            const QString count = sizeText(cluster.size);
            rows.push_back({{QString::number(number), number, count, toQColor(colors[number - 1])},
                            isPhoto
                                ? GridModel::Cell{toQString(toHex(cluster.color)), {}, tr("The mean colour")}
                                : GridModel::Cell{shown(cluster.spread(), 4), cluster.spread(),
                                                  tr("The root mean square distance to the centre")},
                            {shownPercent(segmentation.share(cluster)), segmentation.share(cluster), count}});
        }
        subtitle = tr("%1\nShares of %2").arg(toQString(selected->title), sizeText(segmentation.size()));
    }
    subtitle_->setText(subtitle);
    list_->setCells({{"#", 0},
                     isPhoto ? GridModel::Cell{tr("Colour")} : GridModel::Cell{tr("Spread"), 0},
                     {tr("Share"), 0}},
                    std::move(rows));
    std::vector<int> chosen;
    std::ranges::transform(view_->options.chosen, std::back_inserter(chosen),
                           [](ClassId id) { return id - 1; });
    list_->selectRows(chosen);
}

} // namespace swarmseg
