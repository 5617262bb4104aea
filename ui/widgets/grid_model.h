#pragma once

#include <QAbstractTableModel>
#include <QColor>

#include <vector>

namespace swarmseg {

/// A read-only table that is handed its cells ready made. While its shape stays the same, the view keeps
/// its selection and its place.
class GridModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int sortRole = Qt::UserRole;

    struct Cell {
        QString text = {};
        std::optional<double> number = std::nullopt; ///< Sorts by this, and stands to the right.
        QString help = {};
        QColor swatch = {};
        bool best = false;

        bool operator==(const Cell&) const = default;
    };
    using Row = std::vector<Cell>;

    using QAbstractTableModel::QAbstractTableModel;

    void setCells(Row header, std::vector<Row> rows);

    const std::vector<Row>& rows() const { return rows_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Row header_;
    std::vector<Row> rows_;
};

} // namespace swarmseg
