#include "core/engine/features/photo_summaries.h"

#include "core/engine/features/cells.h"
#include "core/engine/features/pixel_sample.h"
#include "core/engine/features/summary.h"
#include "core/engine/thresholds/grey_histogram.h"

#include <algorithm>
#include <tbb/task_arena.h>
#include <vector>

namespace swarmseg {
namespace {

/// More centres need a finer picture of the photo.
struct Level {
    int largestK;
    int samples;
    int cells;
};
constexpr std::array<Level, 3> levels{
    {{10, 100'000, 2048}, {24, 200'000, 6144}, {maxClusters, 400'000, 12288}}};

Summary summarise(const Photo& photo, const Features& features, int samples, int cells, bool everyColor)
{
    const std::size_t dimensions = features.dimensions();
    std::vector<float> sample = samplePoints(photo, features, samples);
    if (everyColor || sample.empty()) {
        sample.append_range(features.describe(photo, firstOfEachColor(photo, maxClusters)));
    }
    const std::size_t sampled = sample.size() / dimensions;
    auto [means, sizes, scatter] = splitIntoCells(sample, dimensions, cells);
    Summary summary{PointSet(static_cast<int>(dimensions), means, std::move(sizes)), nullptr, scatter,
                    static_cast<double>(photo.countedPixels()) / static_cast<double>(sampled)};
    summary.emphasis = features.emphasis();
    if (scatter > 0) {
        summary.finer =
            std::make_shared<PointSet>(static_cast<int>(dimensions), sample, std::vector<double>(sampled, 1));
    }
    return summary;
}

/// Whole grey levels are so few that a search can have them all, and so can reach the exact optimum.
Summary summariseGreyLevels(const Photo& photo, const Features& features)
{
    std::vector<float> points;
    std::vector<double> weights;
    for (const auto& [level, pixels] : greyHistogramOf(photo).bins) {
        points.insert(points.end(), {0, 0, static_cast<float>(level)});
        weights.push_back(pixels);
    }
    return {.points = PointSet(Placing::axes + 1, points, std::move(weights)),
            .emphasis = features.emphasis()};
}

} // namespace

std::shared_ptr<const Summary> PhotoSummaries::summary(const FeatureSpace& space, const Features& features,
                                                       const SummarySize& size) const
{
    const std::scoped_lock lock(mutex_);
    if (space != space_) {
        summaries_.clear();
        space_ = space;
    }
    if (space.kind == FeatureKind::Grey && !space.usesPosition() && photo_->bands() == nullptr) {
        return cached({}, [&] { return summariseGreyLevels(*photo_, features); });
    }
    const Level& level =
        *std::ranges::find_if(levels, [&](const Level& each) { return size.k <= each.largestK; });
    const int samples =
        size.maxPoints && *size.maxPoints <= levels.front().cells ? levels.front().samples : level.samples;
    const int cells = size.pointLimit(level.cells, features.dimensions());
    const auto ofSample = [&](bool everyColor) {
        return cached({samples, cells, everyColor},
                      [&] { return summarise(*photo_, features, samples, cells, everyColor); });
    };
    const auto sampled = ofSample(false);
    // A sample may miss colours that cover a few pixels. That matters once it has too few to go round.
    return sampled->points.size() < size.k ? ofSample(true) : sampled;
}

std::shared_ptr<const Summary> PhotoSummaries::cached(const Kind& kind,
                                                      const std::function<Summary()>& make) const
{
    auto& summary = summaries_[kind];
    if (!summary) {
        // Isolated: while it waits, this thread must not pick up a task that wants the lock it holds.
        tbb::this_task_arena::isolate([&] { summary = std::make_shared<Summary>(make()); });
    }
    return summary;
}

} // namespace swarmseg
