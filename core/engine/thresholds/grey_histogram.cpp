#include "core/engine/thresholds/grey_histogram.h"

#include "core/engine/base/errors.h"
#include "core/engine/features/level_features.h"
#include "core/engine/kernels/label_pixels.h"

#include <ranges>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// For whole values below `valueCount`, which `valueOf` gives for a pixel and `levelOf` turns into levels.
template <typename Pixel, typename ValueOf, typename LevelOf>
GreyHistogram countWholeValues(const Photo& photo, const Raster<Pixel>& pixels, std::size_t valueCount,
                               const ValueOf& valueOf, const LevelOf& levelOf, const std::stop_token& cancel)
{
    // Neighbours are often equal, and one counter would make each wait for the last.
    constexpr int ways = 2;
    tbb::enumerable_thread_specific<std::vector<std::uint32_t>> perThread(ways * valueCount);
    tbb::parallel_for(0, photo.height(), [&](int y) {
        throwIfCancelled(cancel);
        std::uint32_t* counts = perThread.local().data();
        const Pixel* row = pixels.row(y);
        const int width = photo.width();
        int x = 0;
        for (const int end = photo.coverage().empty() ? width - 1 : 0; x < end; x += ways) {
            ++counts[ways * valueOf(row[x])];
            ++counts[ways * valueOf(row[x + 1]) + 1];
        }
        for (; x < width; ++x) {
            counts[ways * valueOf(row[x])] += photo.counts(x, y) ? 1 : 0;
        }
    });
    GreyHistogram histogram;
    for (std::size_t value = 0; value < valueCount; ++value) {
        double count = 0;
        for (const std::vector<std::uint32_t>& counts : perThread) {
            count += counts[ways * value] + counts[ways * value + 1];
        }
        const double level = levelOf(static_cast<std::uint16_t>(value));
        if (!histogram.bins.empty() && histogram.bins.back().level == level) { // Beyond the ends of a range.
            histogram.bins.back().pixels += count;
        } else if (count > 0) {
            histogram.bins.push_back({level, count});
        }
    }
    return histogram;
}

constexpr double lowestEdge = Leveller<float>::lowest - 0.5;
constexpr int binsInLevel = 512;
constexpr int binCount = static_cast<int>(Leveller<float>::highest + 0.5 - lowestEdge) * binsInLevel;
/// Levels are added up as whole numbers, so that the order of the pixels changes nothing.
constexpr int stepsInBin = 1 << 13;
constexpr double stepsInLevel = 1.0 * binsInLevel * stepsInBin;

/// The steps are counted from the bin's lower edge.
struct LevelSums {
    std::uint64_t pixels = 0;
    std::uint64_t steps = 0;
    std::uint64_t squares = 0;

    void add(const LevelSums& other)
    {
        *this = {pixels + other.pixels, steps + other.steps, squares + other.squares};
    }
};

void addTile(std::vector<LevelSums>& bins, const Photo& photo, const Tile& tile, bool allCount)
{
    const std::span levels(tile.points + Placing::axes * Tile::size, Tile::size);
    for (const auto& [index, level] : std::views::enumerate(levels)) {
        const auto x = static_cast<int>(tile.left + index % Tile::width);
        const auto y = static_cast<int>(tile.top + index / Tile::width);
        if (allCount || (x < photo.width() && y < photo.height() && photo.counts(x, y))) {
            const auto place = static_cast<std::uint32_t>((level - lowestEdge) * stepsInLevel);
            const std::uint64_t steps = place % stepsInBin;
            bins[place / stepsInBin].add({1, steps, steps * steps});
        }
    }
}

/// For levels of any kind, at several times the cost.
GreyHistogram gatherInBins(const Photo& photo, const std::stop_token& cancel)
{
    const GreyFeatures features(photo, {});
    tbb::enumerable_thread_specific<std::vector<LevelSums>> perThread(std::size_t{binCount});
    tbb::parallel_for(0, photo.height(), Tile::height, [&](int top) {
        throwIfCancelled(cancel);
        std::vector<LevelSums>& bins = perThread.local();
        describeBand(photo, features, top,
                     [&](const Tile& tile, bool allCount) { addTile(bins, photo, tile, allCount); });
    });
    GreyHistogram histogram;
    for (int bin = 0; bin < binCount; ++bin) {
        LevelSums sums;
        for (const std::vector<LevelSums>& bins : perThread) {
            sums.add(bins[bin]);
        }
        if (sums.pixels > 0) {
            const auto pixels = static_cast<double>(sums.pixels);
            const double mean = static_cast<double>(sums.steps) / pixels;
            histogram.bins.push_back({lowestEdge + (1.0 * bin * stepsInBin + mean) / stepsInLevel, pixels});
            histogram.scatterWithin +=
                (static_cast<double>(sums.squares) - pixels * mean * mean) / stepsInLevel / stepsInLevel;
        }
    }
    return histogram;
}

} // namespace

GreyHistogram greyHistogramOf(const Photo& photo, const std::stop_token& cancel)
{
    const MappedBands* mapped = photo.bands();
    if (mapped == nullptr) {
        const auto lumaOf = [](const Color& color) {
            constexpr auto weights = GreyFeatures::lumaWeights;
            return std::size_t{static_cast<std::uint32_t>(weights[0] * color[0] + weights[1] * color[1] +
                                                          weights[2] * color[2] + 500) /
                               1000};
        };
        return countWholeValues(photo, photo.colors(), 256, lumaOf, std::identity(), cancel);
    }
    const int band = mapped->mapping.clustered.front();
    const auto* plane = std::get_if<Raster<std::uint16_t>>(&mapped->bands->planes[band]);
    if (plane == nullptr || mapped->mapping.clustered.size() > 1) {
        return gatherInBins(photo, cancel);
    }
    return countWholeValues(
        photo, *plane, 65'536, [](std::size_t sample) { return sample; },
        Leveller<std::uint16_t>(mapped->mapping.ranges.at(band)), cancel);
}

} // namespace swarmseg
