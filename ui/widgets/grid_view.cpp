#include "ui/widgets/grid_view.h"

#include "core/formats/tables/csv_writer.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QStyle>

namespace swarmseg {

void styleAsList(QTableView& table)
{
    table.setSelectionBehavior(QTableView::SelectRows);
    table.setSelectionMode(QTableView::SingleSelection);
    table.setTabKeyNavigation(false);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setFrameShape(QTableView::NoFrame);
    table.setHorizontalScrollMode(QTableView::ScrollPerPixel);
    table.verticalHeader()->hide();
    table.verticalHeader()->setMinimumSectionSize(0);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 8);
    table.horizontalHeader()->setHighlightSections(false);
    table.horizontalHeader()->setMinimumSectionSize(24);
}

GridView::GridView(const QString& name, QWidget* parent) : QTableView(parent)
{
    sorted_.setSourceModel(&cells_);
    sorted_.setSortRole(GridModel::sortRole);
    QTableView::setModel(&sorted_);
    setAccessibleName(name);
    styleAsList(*this);

    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!updating_) {
            Q_EMIT rowsChosen(selectedRows());
        }
    });
}

void GridView::setCells(GridModel::Row header, std::vector<GridModel::Row> rows)
{
    const QScopedValueRollback updating(updating_, true);
    cells_.setCells(std::move(header), std::move(rows));
    for (int column = 0; column < sorted_.columnCount(); ++column) {
        horizontalHeader()->setSectionResizeMode(
            column, column == flexibleColumn_ ? QHeaderView::Stretch : QHeaderView::Interactive);
        if (column != flexibleColumn_) {
            setColumnWidth(column, widthOf(column));
        }
    }
}

/// Qt's own hint looks only at some rows, and keeps room for a sort arrow in every column.
int GridView::widthOf(int column) const
{
    constexpr int padding = 14;
    const bool hasSwatch = sorted_.headerData(column, Qt::Horizontal, Qt::DecorationRole).isValid();
    int widest = fontMetrics().horizontalAdvance(sorted_.headerData(column, Qt::Horizontal).toString()) +
                 padding + (hasSwatch ? style()->pixelMetric(QStyle::PM_SmallIconSize) : 0);
    qsizetype longest = 0;
    for (int row = 0; row < cells_.rowCount(); ++row) {
        // Measuring is slow, and a text that is no longer than an earlier one is hardly wider.
        if (const GridModel::Cell& cell = cells_.rows()[row][column];
            cell.text.size() > longest || cell.best) {
            longest = std::max(longest, cell.text.size());
            widest =
                std::max(widest, sizeHintForIndex(sorted_.mapFromSource(cells_.index(row, column))).width() +
                                     padding / 2);
        }
    }
    return widest;
}

std::vector<int> GridView::selectedRows() const
{
    std::vector<int> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows()) {
        rows.push_back(sorted_.mapToSource(index).row());
    }
    return rows;
}

void GridView::selectRows(const std::vector<int>& rows)
{
    if (std::ranges::is_permutation(rows, selectedRows())) {
        return;
    }
    const QScopedValueRollback updating(updating_, true);
    clearSelection();
    for (const int row : rows) {
        if (const QModelIndex index = sorted_.mapFromSource(cells_.index(row, 0)); index.isValid()) {
            selectionModel()->setCurrentIndex(index, QItemSelectionModel::Select | QItemSelectionModel::Rows);
        }
    }
}

QSize GridView::sizeHint() const
{
    const QSize usual = QTableView::sizeHint();
    return {usual.width(), minimumHeight() > 0 ? minimumHeight() : usual.height()};
}

QString GridView::asText() const
{
    CsvWriter table('\t');
    for (int row = -1; row < sorted_.rowCount(); ++row) {
        for (int column = 0; column < sorted_.columnCount(); ++column) {
            const QModelIndex cell = sorted_.index(row, column);
            const QVariant text = row < 0 ? sorted_.headerData(column, Qt::Horizontal) : cell.data();
            const bool isNumber = cell.data(GridModel::sortRole).typeId() == QMetaType::Double;
            isNumber ? table.formatted(text.toString().toStdString())
                     : table.text(text.toString().toStdString());
        }
        table.endRow();
    }
    return QString::fromStdString(table.rows());
}

bool GridView::event(QEvent* event)
{
    // Here, Copy means the table rather than the picture.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy)) {
        QGuiApplication::clipboard()->setText(asText());
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace swarmseg
