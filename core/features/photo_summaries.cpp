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

Summary summarise(const Photo& photo, const PixelFeatures& features, const Level& level, bool everyColor)
{
    std::vector<PixelPoint> sample = samplePixels(photo, features, level.samples);
    if (everyColor || sample.empty()) {
        std::ranges::copy(firstOfEachColor(photo, features, maxClasses), std::back_inserter(sample));
    }
    std::vector<float> means;
    std::vector<double> sizes;
    double scatter = 0;
    for (const Cell& cell : splitIntoCells(sample, level.cells)) {
        means.insert(means.end(), cell.mean.begin(), cell.mean.end());
        sizes.push_back(static_cast<double>(cell.size));
        scatter += cell.scatter;
    }
    Summary summary{PointSet(pixelDimensions, means, std::move(sizes)), std::nullopt, scatter,
                    static_cast<double>(photo.countedPixels()) / static_cast<double>(sample.size())};
    if (scatter > 0) {
        summary.finer.emplace(pixelDimensions,
                              std::span(sample.front().data(), sample.size() * pixelDimensions),
                              std::vector<double>(sample.size(), 1));
    }
    return summary;
}

} // namespace

std::shared_ptr<const Summary> PhotoSummaries::summary(const FeatureSpace& space, int k) const
{
    const std::scoped_lock lock(mutex_);
    if (space != space_) {
        summaries_.clear();
        space_ = space;
    }
    const std::size_t level =
        std::ranges::count_if(levels, [&](const Level& each) { return each.largestK < k; });
    const auto sampled = cached(level, false);
    // A sample may miss colours that cover a few pixels. That matters once it has too few to go round.
    return sampled->points.size() < k ? cached(level, true) : sampled;
}

std::shared_ptr<const Summary> PhotoSummaries::cached(std::size_t level, bool everyColor) const
{
    auto& summary = summaries_[{level, everyColor}];
    if (!summary) {
        // Isolated: while it waits, this thread must not pick up a task that wants the lock it holds.
        tbb::this_task_arena::isolate([&] {
            summary = std::make_shared<Summary>(
                summarise(*photo_, space_.featuresOf(*photo_), levels.at(level), everyColor));
        });
    }
    return summary;
}

} // namespace swarmseg
