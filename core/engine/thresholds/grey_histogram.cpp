#include "core/engine/thresholds/grey_histogram.h"

#include "core/engine/base/errors.h"
#include "core/engine/features/level_features.h"
#include "core/engine/kernels/label_pixels.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

constexpr float lowestLevel = Leveller<float>::lowest;
constexpr int binsInLevel = 512;
constexpr int binCount = static_cast<int>(Leveller<float>::highest - lowestLevel + 1) * binsInLevel;
/// Levels are added up as whole numbers, so that the order of the pixels changes nothing.
constexpr int stepsInBin = 1 << 13;
constexpr double stepsInLevel = 1.0 * binsInLevel * stepsInBin;

/// The steps are counted from the bin's lower edge.
struct LevelSums {
    std::uint64_t pixels = 0;
    std::uint64_t steps = 0;
    std::uint64_t squares = 0;
};

void addLevel(std::vector<LevelSums>& bins, std::uint32_t place)
{
    LevelSums& bin = bins[place / stepsInBin];
    const std::uint64_t steps = place % stepsInBin;
    ++bin.pixels;
    bin.steps += steps;
    bin.squares += steps * steps;
}

void addTile(std::vector<LevelSums>& bins, const Photo& photo, const Tile& tile, bool allCount)
{
    const auto levels = Eigen::Array<float, Tile::size, 1>::Map(tile.points + Placing::axes * Tile::size);
    const Eigen::Array<int, Tile::size, 1> places = (levels * static_cast<float>(stepsInLevel)).cast<int>() -
                                                    static_cast<int>((lowestLevel - 0.5) * stepsInLevel);
    for (int i = 0; i < places.size(); ++i) {
        const int x = tile.left + i % Tile::width;
        const int y = tile.top + i / Tile::width;
        if (allCount || (x < photo.width() && y < photo.height() && photo.counts(x, y))) {
            addLevel(bins, places[i]);
        }
    }
}

} // namespace

GreyHistogram greyHistogramOf(const Photo& photo, const std::stop_token& cancel)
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
            sums = {sums.pixels + bins[bin].pixels, sums.steps + bins[bin].steps,
                    sums.squares + bins[bin].squares};
        }
        if (sums.pixels > 0) {
            const auto pixels = static_cast<double>(sums.pixels);
            const double mean = static_cast<double>(sums.steps) / pixels;
            histogram.bins.push_back(
                {lowestLevel - 0.5 + (1.0 * bin * stepsInBin + mean) / stepsInLevel, pixels});
            histogram.scatterWithin +=
                (static_cast<double>(sums.squares) - pixels * mean * mean) / stepsInLevel / stepsInLevel;
        }
    }
    return histogram;
}

} // namespace swarmseg
