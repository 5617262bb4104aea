#include "ui/panels/object_model.h"

#include "ui/widgets/text.h"

#include <QLocale>
#include <numeric>
#include <tbb/parallel_sort.h>

namespace swarmseg {

void ObjectModel::setObjects(std::shared_ptr<const CountedObjects> objects)
{
    beginResetModel();
    objects_ = std::move(objects);
    columns_.resize(objects_ ? objects_->all->columns.size() : 0);
    std::ranges::iota(columns_, 0);
    // The shares of classes are mostly what is wanted, so they follow the area.
    std::ranges::stable_partition(
        columns_, [&](int column) { return column == 0 || objects_->all->columns[column].unit == "%"; });
    arrange();
    endResetModel();
}

void ObjectModel::sort(int column, Qt::SortOrder order)
{
    beginResetModel();
    sortColumn_ = column;
    order_ = order;
    arrange();
    endResetModel();
    Q_EMIT sorted();
}

void ObjectModel::arrange()
{
    numbers_.resize(objects_ ? objects_->count() : 0);
    std::ranges::iota(numbers_, 1U);
    if (sortColumn_ > 0 && sortColumn_ < columnCount()) {
        std::vector<std::pair<double, std::uint32_t>> keyed;
        keyed.reserve(numbers_.size());
        for (const std::uint32_t number : numbers_) {
            keyed.emplace_back(valueOf(number, sortColumn_), number);
        }
        tbb::parallel_sort(keyed, [](const auto& first, const auto& second) {
            const auto order = std::strong_order(first.first, second.first); // A band's mean may be NaN.
            return std::is_neq(order) ? std::is_lt(order) : first.second < second.second;
        });
        std::ranges::copy(keyed | std::views::values, numbers_.begin());
    }
    if (order_ == Qt::DescendingOrder) {
        std::ranges::reverse(numbers_);
    }
}

double ObjectModel::valueOf(std::uint32_t number, int column) const
{
    return column == 0 ? number
                       : objects_->all->values(objects_->shapeOfNumber[number - 1], columns_[column - 1]);
}

int ObjectModel::rowOf(std::uint32_t number) const
{
    const auto found = std::ranges::find(numbers_, number);
    return found != numbers_.end() ? static_cast<int>(found - numbers_.begin()) : -1;
}

int ObjectModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(numbers_.size());
}

int ObjectModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !objects_ ? 0 : static_cast<int>(columns_.size()) + 1;
}

QVariant ObjectModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::TextAlignmentRole) {
        return int{Qt::AlignRight | Qt::AlignVCenter};
    }
    if (role != Qt::DisplayRole || !index.isValid()) {
        return {};
    }
    const double value = valueOf(numbers_[index.row()], index.column());
    return value == std::round(value) ? QLocale().toString(value, 'f', 0) : shown(value, 4);
}

QVariant ObjectModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return int{Qt::AlignRight | Qt::AlignVCenter};
    }
    const QString heading =
        section == 0 ? tr("Object") : toQString(objects_->all->columns[columns_[section - 1]].heading());
    return role == Qt::DisplayRole ? heading : QVariant();
}

} // namespace swarmseg
