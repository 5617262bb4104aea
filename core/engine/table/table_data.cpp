#include "core/engine/table/table_data.h"

#include "core/engine/base/errors.h"
#include "core/engine/features/summary.h"
#include "core/engine/kernels/assign_points.h"
#include "core/engine/table/importance_sample.h"
#include "core/engine/table/table_coordinates.h"

#include <numeric>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

namespace swarmseg {
namespace {

/// Each axis times its scale, if there are any.
PointSet pointsOf(const PointSet& points, const WeightedSample& sample, std::span<const float> scales = {})
{
    std::vector<float> coordinates;
    coordinates.reserve(sample.indices.size() * points.dimensions());
    for (const int index : sample.indices) {
        for (int axis = 0; axis < points.dimensions(); ++axis) {
            coordinates.push_back(points.point(index)[axis] * (scales.empty() ? 1 : scales[axis]));
        }
    }
    return {points.dimensions(), coordinates, sample.weights};
}

} // namespace

TableData::TableData(Table table, bool standardize) : table_(std::move(table))
{
    if (standardize) {
        standardizeColumns(table_);
    }
    const TableCoordinates coordinates = coordinatesOf(table_);
    unit_ = coordinates.unit;
    mergeEqualRows(coordinates.values);

    if (!table_.classes.empty()) {
        auto classes = std::make_shared<Raster<std::uint16_t>>(table_.rows(), 1);
        std::ranges::transform(table_.classes, classes->row(0), [](int index) { return index + 1; });
        truth_ = ClassMap(classes, std::vector<Color>(table_.classNames.size()));
    }
}

void TableData::mergeEqualRows(const std::vector<float>& coordinates)
{
    const std::size_t d = table_.dimensions();
    const auto pointAt = [&](int index) { return std::span(coordinates).subspan(index * d, d); };
    // The first coordinate, kept at hand, nearly always decides.
    using Entry = std::pair<float, int>;
    std::vector<Entry> order(table_.rows());
    for (int index = 0; index < table_.rows(); ++index) {
        order[index] = {pointAt(index).front(), index};
    }
    tbb::parallel_sort(order, [&](Entry a, Entry b) {
        return a.first != b.first
                   ? a.first < b.first
                   : std::ranges::lexicographical_compare(pointAt(a.second), pointAt(b.second));
    });
    std::vector<float> distinct;
    distinct.reserve(coordinates.size());
    std::vector<double> weights;
    pointOfRow_.resize(order.size());
    for (const auto& [first, index] : order) {
        if (weights.empty() || !std::ranges::equal(pointAt(index), std::span(distinct).last(d))) {
            distinct.insert(distinct.end(), pointAt(index).begin(), pointAt(index).end());
            weights.push_back(0);
        }
        ++weights.back();
        pointOfRow_[index] = static_cast<int>(weights.size()) - 1;
    }
    points_ = std::make_shared<PointSet>(table_.dimensions(), distinct, std::move(weights));
}

std::span<const double> TableData::row(int index) const
{
    const std::size_t d = table_.dimensions();
    return std::span(table_.values).subspan(index * d, d);
}

std::shared_ptr<const Summary> TableData::summary(const SummarySize& size) const
{
    constexpr int usualPoints = 10'000;
    const int maxPoints = std::min(size.pointLimit(usualPoints, table_.dimensions()), points_->size());
    const std::scoped_lock lock(mutex_);
    const bool evenly = size.keepsDensity || maxPoints == points_->size();
    auto& summary = summaries_[{maxPoints, evenly}];
    if (!summary) {
        tbb::this_task_arena::isolate(
            [&] { summary = std::make_shared<Summary>(summarise(maxPoints, evenly)); });
    }
    return summary;
}

/// All distinct rows or, of a long table, a sample with all of them for the polish.
Summary TableData::summarise(int maxPoints, bool evenly) const
{
    if (!evenly && importance_.empty()) {
        importance_ = importanceOf(*points_);
    }
    const WeightedSample sample =
        evenly ? sampleEvenly(*points_, maxPoints) : sampleByImportance(*points_, importance_, maxPoints);
    Summary summary{pointsOf(*points_, sample),
                    std::ssize(sample.indices) < points_->size() ? points_ : nullptr};
    summary.finerIsData = true;
    summary.squaredUnit = unit_ * unit_;
    return summary;
}

std::vector<int> TableData::nearestOfRows(const CentreList& centres) const
{
    std::vector<float> scaled = centres.values;
    for (std::size_t i = 0; i < scaled.size() && !centres.axisScales.empty(); ++i) {
        scaled[i] *= centres.axisScales[i % centres.axisScales.size()];
    }
    const Assignment nearest =
        centres.axisScales.empty()
            ? assignPoints(*points_, scaled)
            : assignPoints(pointsOf(*points_, sampleEvenly(*points_, points_->size()), centres.axisScales),
                           scaled);
    std::vector<int> labels(pointOfRow_.size());
    std::ranges::transform(pointOfRow_, labels.begin(), [&](int point) { return nearest.labels[point]; });
    return labels;
}

Partition TableData::assign(const CentreList& centres, const std::stop_token& cancel) const
{
    const std::vector<int> nearest = nearestOfRows(centres);
    throwIfCancelled(cancel);
    auto labels = std::make_shared<LabelMap>(table_.rows(), 1);
    Partition result;
    std::array<std::uint8_t, maxClusters> labelOfCentre{};
    for (int index = 0; index < table_.rows(); ++index) {
        std::uint8_t& label = labelOfCentre[nearest[index]];
        if (label == 0) {
            result.parts.push_back(
                {.color = distinctColor(result.k()), .centre = std::vector<double>(table_.dimensions())});
            label = static_cast<std::uint8_t>(result.k());
        }
        labels->row(0)[index] = label;
        Part& cluster = result.parts[label - 1];
        const auto size = static_cast<double>(++cluster.size);
        std::ranges::transform(cluster.centre, row(index), cluster.centre.begin(),
                               [&](double mean, double value) { return mean + (value - mean) / size; });
    }
    for (int index = 0; index < table_.rows(); ++index) {
        Part& cluster = result.parts[labels->row(0)[index] - 1];
        const double distance = distanceBetween(row(index), cluster.centre);
        cluster.distance += distance;
        cluster.sse += distance * distance;
    }
    std::vector<Key> keys(result.parts.size());
    std::ranges::iota(keys, 0);
    return Partition::ofClusters({labels, result.colors()}, result.parts, keys);
}

} // namespace swarmseg
