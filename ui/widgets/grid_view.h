#pragma once

#include "ui/widgets/grid_model.h"

#include <QSortFilterProxyModel>
#include <QTableView>

#include <vector>

namespace swarmseg {

/// Whole rows, set close, without a grid or a frame.
void styleAsList(QTableView& table);

/// A sortable table of whole rows. Rows are numbered as they were given, however they are sorted.
class GridView : public QTableView {
    Q_OBJECT

public:
    explicit GridView(const QString& name, QWidget* parent = nullptr);

    void setCells(GridModel::Row header, std::vector<GridModel::Row> rows);

    /// That column takes the room that the others leave, and shortens its texts to fit. No other ever does.
    void setFlexibleColumn(int column) { flexibleColumn_ = column; }

    /// The row that is shown at a place of the view's model.
    int givenRowOf(const QModelIndex& index) const { return sorted_.mapToSource(index).row(); }
    std::vector<int> selectedRows() const;
    /// Does not count as the user's choice.
    void selectRows(const std::vector<int>& rows);

    /// With a minimum height, it asks for no more.
    QSize sizeHint() const override;

    /// As shown, with tabs between the cells.
    QString asText() const;

Q_SIGNALS:
    void rowsChosen(const std::vector<int>& rows);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int widthOf(int column) const;
    GridModel cells_;
    QSortFilterProxyModel sorted_;
    int flexibleColumn_ = -1;
    bool updating_ = false;
};

} // namespace swarmseg
