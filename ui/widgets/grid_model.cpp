#include "ui/widgets/grid_model.h"

#include "ui/widgets/theme.h"

#include <QFont>

namespace swarmseg {
namespace {

QVariant dataOf(const GridModel::Cell& cell, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case GridModel::sortRole:
        return cell.number ? QVariant(*cell.number) : cell.text;
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (cell.number ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::ToolTipRole:
        return cell.help.isEmpty() ? QVariant() : plainToolTip(cell.help);
    case Qt::DecorationRole:

        return cell.swatch.isValid() ? swatch(cell.swatch) : QVariant();
    case Qt::BackgroundRole:
        return cell.best ? QColor(0x17, 0xA0, 0x5A, 50) : QVariant();
    case Qt::FontRole: {
        QFont bold;
        bold.setBold(true);
        return cell.best ? bold : QVariant();
    }
    default:
        return {};
    }
}

} // namespace

void GridModel::setCells(Row header, std::vector<Row> rows)
{
    if (header != header_ || rows.size() != rows_.size()) {
        beginResetModel();
        header_ = std::move(header);
        rows_ = std::move(rows);
        endResetModel();
    } else if (rows != rows_) {
        rows_ = std::move(rows);
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

int GridModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int GridModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(header_.size());
}

QVariant GridModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? dataOf(rows_[index.row()][index.column()], role) : QVariant();
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const bool exists = orientation == Qt::Horizontal && section >= 0 && section < columnCount();
    return exists ? dataOf(header_[section], role) : QVariant();
}

} // namespace swarmseg
