#include "ui/panels/area_panel.h"

#include "core/workflows/project/photo_input.h"
#include "ui/canvas/camera.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QString>
#include <QVBoxLayout>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace swarmseg {

AreaPanel::AreaPanel(const Document& document, ViewState& view, Camera& camera, QWidget* parent)
    : QWidget(parent), document_(document), view_(view), camera_(camera), list_(new GridView(tr("Areas")))
{
    list_->setObjectName("marked-areas");
    list_->setSortingEnabled(false);
    list_->horizontalHeader()->setStretchLastSection(true);
    list_->horizontalHeader()->hide();
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(0);
    heading->addWidget(headingLabel(tr("Areas")), 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(list_);
    connect(list_, &GridView::rowsChosen, this, [this](const std::vector<int>& rows) {
        // The first row stands for all areas together.
        view_.update([&](ViewState::Values& values) {
            values.area = rows.empty() || rows.front() == 0 ? std::nullopt
                                                            : std::optional<std::size_t>(rows.front() - 1);
        });
    });
    connect(&document_, &Document::changed, this, &AreaPanel::refresh);
    connect(&view_, &ViewState::changed, this, &AreaPanel::refresh);
    hide();
}

void AreaPanel::addCommands(const QList<QAction*>& commands)
{
    list_->addActions(commands);
    list_->installEventFilter(this);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(list_, &GridView::doubleClicked, commands.front(), &QAction::trigger);
    for (QAction* action : commands) {
        layout()->itemAt(0)->layout()->addWidget(buttonFor(action));
    }
}

bool AreaPanel::eventFilter(QObject* /*list*/, QEvent* event)
{
    // Elsewhere in the window, these keys act on the selected classes.
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    const int key = isKey ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_F2 && key != Qt::Key_Delete) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        (key == Qt::Key_F2 ? list_->actions().constFirst() : list_->actions().constLast())->trigger();
    }
    return true;
}

void AreaPanel::refresh()
{
    const PhotoInput* photo = document_.input() != nullptr ? document_.input()->asPhoto() : nullptr;
    const std::vector<Area> areas = photo != nullptr ? photo->marked().areas : std::vector<Area>();
    if (std::exchange(count_, areas.size()) != areas.size() &&
        view_->area) { // Its index may mean another now.
        view_.update([](ViewState::Values& values) { values.area.reset(); });
        return;
    }
    const auto sizeCell = [](std::int64_t pixels) {
        return GridModel::Cell{tr("%L1 px").arg(pixels), pixels};
    };
    std::vector<GridModel::Row> rows{
        {{tr("All that counts")}, sizeCell(photo != nullptr ? photo->photo().countedPixels() : 0)}};
    std::vector<AreaOutline> outlines;
    for (std::size_t index = 0; index < areas.size(); ++index) {
        const Area& area = areas[index];
        const QString name = area.name.empty() ? tr("Mask") : toQString(area.name);
        const GridModel::Cell size = sizeCell(photo->sizeOfArea(index));
        rows.push_back(
            {{fontMetrics().elidedText(name, Qt::ElideRight, fontMetrics().averageCharWidth() * 16),
              {},
              name},
             area.excluded ? GridModel::Cell{tr("excluded"), 0, size.text} : size});
        if (const auto* polygon = std::get_if<Polygon>(&area.shape)) {
            outlines.push_back({toQPolygon(*polygon), name, area.excluded, view_->area == index});
        }
    }
    constexpr int rowsInSight = 4;
    list_->setFixedHeight(std::min<int>(rowsInSight, static_cast<int>(rows.size())) *
                              list_->verticalHeader()->defaultSectionSize() +
                          2);
    list_->setCells({{tr("Area")}, {tr("Size"), 0}}, std::move(rows));
    list_->selectRows({view_->area ? static_cast<int>(view_->area.value_or(0)) + 1 : 0});
    const bool apply = !document_.project().isSelecting();
    camera_.setAreas(apply ? outlines : std::vector<AreaOutline>());
    setVisible(apply && !areas.empty());
}

} // namespace swarmseg
