#include "ui/panels/object_list.h"

#include "ui/widgets/grid_view.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace swarmseg {

ObjectList::ObjectList(Counter& counter, QWidget* parent) : QTableView(parent), counter_(counter)
{
    setObjectName("object-table");
    setAccessibleName(tr("Counted objects"));
    setModel(&model_);
    styleAsList(*this);
    horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    setSortingEnabled(true);

    connect(&counter_, &Counter::changed, this, &ObjectList::refresh);
    connect(&model_, &ObjectModel::sorted, this, &ObjectList::showMarked);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!updating_ && !selected.isEmpty()) {
                    const std::uint32_t number = model_.numberAt(selected.front().top());
                    Q_EMIT chosen(boxOf(shapeOf(number)));
                    counter_.mark(number);
                }
            });
}

void ObjectList::refresh()
{
    const Count* count = counter_.count();
    if (const auto objects = count != nullptr ? count->objects : nullptr; objects.get() != model_.objects()) {
        const int top = verticalScrollBar()->value();
        const int left = horizontalScrollBar()->value();
        model_.setObjects(objects);
        for (int column = 0; column < model_.columnCount(); ++column) {
            setColumnWidth(column, std::max(horizontalHeader()->sectionSizeHint(column),
                                            fontMetrics().horizontalAdvance("0,000,000")));
        }
        updateGeometries();
        verticalScrollBar()->setValue(top);
        horizontalScrollBar()->setValue(left);
    }
    showMarked();
}

void ObjectList::showMarked()
{
    const QScopedValueRollback updating(updating_, true);
    if (const int row = counter_.marked() != 0 ? model_.rowOf(counter_.marked()) : -1; row < 0) {
        clearSelection();
    } else if (!selectionModel()->isRowSelected(row)) {
        const QModelIndex cell = model_.index(row, std::max(0, columnAt(0)));
        selectionModel()->setCurrentIndex(cell,
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

Shape ObjectList::shapeOf(std::uint32_t number) const
{
    const CountedObjects& objects = *model_.objects();
    return objects.all->shapes[objects.shapeOfNumber[number - 1]];
}

bool ObjectList::event(QEvent* event)
{
    // Here Delete is for the object, and not for a class or an area.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Delete) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void ObjectList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Delete) {
        QTableView::keyPressEvent(event);
    } else if (counter_.marked() != 0 && !counter_.isBehind()) {
        const auto shape = shapeOf(counter_.marked());
        const PixelRun run = shape[shape.size() / 2];
        // So that the next Delete goes on down the table.
        const int next = currentIndex().row() + 1;
        counter_.mark(next < model_.rowCount() ? model_.numberAt(next) : 0);
        counter_.toggleAt({std::midpoint(run.begin, run.end - 1), run.y});
    }
}

} // namespace swarmseg
