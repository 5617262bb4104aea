#pragma once

#include "core/segmentation/dataset.h"
#include "core/table/scatter.h"

#include <map>
#include <mutex>

namespace swarmseg {

class PointSet;

/// The rows of a table as points. They have no colours or places, so the feature space means nothing here.
class TableData final : public Dataset {
public:
    explicit TableData(Table table, TableOptions options = {}, std::filesystem::path file = {});

    /// Its values are standardised, if that was asked for.
    const Table& table() const { return table_; }
    const TableOptions& options() const { return options_; }
    const Scatter& scatter() const;

    const TableData* asTable() const override { return this; }
    const std::filesystem::path& file() const override { return file_; }
    std::string notice() const override;
    std::int64_t size() const override { return table_.rows(); }
    std::optional<ClassMap> truth() const override { return truth_; }
    std::shared_ptr<const Summary> summary(const FeatureSpace& space, const SummarySize& size) const override;
    Segmentation assign(const Settings& settings, const CentreList& centres,
                        const std::stop_token& cancel) const override;
    std::shared_ptr<const Photo> picture() const override { return scatter().picture; }
    ClassMap classMap(const Segmentation& segmentation) const override;
    ClassMap preview(const FeatureSpace& space, std::span<const float> centres) const override;

private:
    std::span<const double> row(int index) const;
    void mergeEqualRows(const std::vector<float>& coordinates);
    Summary summarise(int mostPoints) const;
    std::vector<int> nearestOfRows(const CentreList& centres) const;

    Table table_;
    TableOptions options_;
    std::filesystem::path file_;
    std::optional<ClassMap> truth_;
    double unit_ =
        1; ///< The points are the rows, centred and divided by this, so that floats hold them well.
    std::shared_ptr<const PointSet> points_;
    std::vector<int> pointOfRow_;
    mutable std::mutex mutex_;
    mutable std::map<int, std::shared_ptr<const Summary>> summaries_;
    mutable std::once_flag drawing_;
    mutable Scatter scatter_{};
};

/// A table or a photo, by the file's name.
std::shared_ptr<const Dataset> readDataset(const std::filesystem::path& file,
                                           const TableOptions& options = {},
                                           const std::stop_token& cancel = {});

} // namespace swarmseg
