#pragma once

#include "core/engine/counting/counted_objects.h"

#include <QAbstractTableModel>

namespace swarmseg {

/// A row for each object that counts, with its number first. A cell is made only when it shows, so a million
/// rows cost no more than ten.
class ObjectModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Null for none. The order stays.
    void setObjects(std::shared_ptr<const CountedObjects> objects);
    const CountedObjects* objects() const { return objects_.get(); }

    std::uint32_t numberAt(int row) const { return numbers_[row]; }
    /// -1 if there is no such object.
    int rowOf(std::uint32_t number) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

Q_SIGNALS:
    void sorted();

private:
    double valueOf(std::uint32_t number, int column) const;
    void arrange();

    std::shared_ptr<const CountedObjects> objects_;
    std::vector<int> columns_; ///< Those of the objects' values, in the order shown.
    std::vector<std::uint32_t> numbers_;
    int sortColumn_ = 0;
    Qt::SortOrder order_ = Qt::AscendingOrder;
};

} // namespace swarmseg
