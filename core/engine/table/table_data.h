#pragma once

#include "core/engine/features/centre_list.h"
#include "core/engine/features/point_source.h"
#include "core/engine/partition/partition.h"
#include "core/engine/table/table.h"

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

namespace swarmseg {

class PointSet;

/// The rows of a table as points. Safe to use from several threads.
class TableData final : public PointSource {
public:
    explicit TableData(Table table, bool standardize = false);

    /// Its values are standardised, if that was asked for.
    const Table& table() const { return table_; }
    /// The known classes, laid out as the labels of a partition are.
    const std::optional<ClassMap>& truth() const { return truth_; }

    std::int64_t size() const override { return table_.rows(); }
    bool isContinuum() const override { return false; }
    std::shared_ptr<const Summary> summary(const SummarySize& size) const override;
    /// Gives every row to its nearest centre. Clusters are numbered by their first rows, and their centres
    /// become their means.
    Partition assign(const CentreList& centres, const std::stop_token& cancel = {}) const;

private:
    std::span<const double> row(int index) const;
    void mergeEqualRows(const std::vector<float>& coordinates);
    Summary summarise(int maxPoints, bool evenly) const;
    std::vector<int> nearestOfRows(const CentreList& centres) const;

    Table table_;
    std::optional<ClassMap> truth_;
    double unit_ = 1; ///< Of the points, in the table's units.
    std::shared_ptr<const PointSet> points_;
    std::vector<int> pointOfRow_;
    mutable std::mutex mutex_;
    mutable std::vector<double> importance_;
    mutable std::map<std::pair<int, bool>, std::shared_ptr<const Summary>> summaries_;
};

} // namespace swarmseg
