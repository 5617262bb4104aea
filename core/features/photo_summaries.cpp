#include "core/features/photo_summaries.h"

#include "core/features/cells.h"
#include "core/features/pixel_sample.h"
#include "core/features/summary.h"

#include <tbb/task_arena.h>

namespace swarmseg {
namespace {

/// More centres need a finer picture of the photo.
struct Level {
    int largestK;
    int samples;
    int cells;
};
constexpr std::array<Level, 3> levels{
    {{10, 100'000, 2048}, {24, 200'000, 6144}, {maxClasses, 400'000, 12288}}};

Summary summarise(const Photo& photo, const FeatureSpace& space, int samples, int cells, bool everyColor)
{
    const PixelFeatures features = space.featuresOf(photo);
    std::vector<PixelPoint> sample = samplePixels(photo, features, samples);
    if (everyColor || sample.empty()) {
        std::ranges::copy(firstOfEachColor(photo, features, maxClasses), std::back_inserter(sample));
    }
    std::vector<float> means;
    std::vector<double> sizes;
    double scatter = 0;
    for (const Cell& cell : splitIntoCells(sample, cells)) {
        means.insert(means.end(), cell.mean.begin(), cell.mean.end());
        sizes.push_back(static_cast<double>(cell.size));
        scatter += cell.scatter;
    }
    Summary summary{PointSet(pixelDimensions, means, std::move(sizes)), nullptr, scatter,
                    static_cast<double>(photo.countedPixels()) / static_cast<double>(sample.size())};
    const auto position = static_cast<float>(space.rawPosition ? 1 : space.positionWeight);
    summary.emphasis = {position, position, 1, 1, 1};
    if (scatter > 0) {
        summary.finer = std::make_shared<PointSet>(
            pixelDimensions, std::span(sample.front().data(), sample.size() * pixelDimensions),
            std::vector<double>(sample.size(), 1));
    }
    return summary;
}

} // namespace

std::shared_ptr<const Summary> PhotoSummaries::summary(const FeatureSpace& space,
                                                       const SummarySize& size) const
{
    const std::scoped_lock lock(mutex_);
    if (space != space_) {
        summaries_.clear();
        space_ = space;
    }
    const Level& level =
        *std::ranges::find_if(levels, [&](const Level& each) { return size.k <= each.largestK; });
    const int samples =
        size.mostPoints && *size.mostPoints <= levels.front().cells ? levels.front().samples : level.samples;
    const int cells = size.mostPoints.value_or(level.cells);
    const auto sampled = cached(samples, cells, false);
    // A sample may miss colours that cover a few pixels. That matters once it has too few to go round.
    return sampled->points.size() < size.k ? cached(samples, cells, true) : sampled;
}

std::shared_ptr<const Summary> PhotoSummaries::cached(int samples, int cells, bool everyColor) const
{
    auto& summary = summaries_[{samples, cells, everyColor}];
    if (!summary) {
        // Isolated: while it waits, this thread must not pick up a task that wants the lock it holds.
        tbb::this_task_arena::isolate([&] {
            summary = std::make_shared<Summary>(summarise(*photo_, space_, samples, cells, everyColor));
        });
    }
    return summary;
}

} // namespace swarmseg
