#include "core/segmentation/pins.h"

#include "core/features/summary.h"
#include "core/optimizers/agent.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace swarmseg {
namespace {

/// The mean place of the pixels of nearly that colour. A sample could miss them all.
PixelPoint pointOfPin(Color pin, const Photo& photo, const PixelFeatures& features)
{
    constexpr int nearly = 24 * 24;
    using Sums = Eigen::Array<std::int64_t, 3, 1>;
    const Sums sums = tbb::parallel_reduce(
        tbb::blocked_range(0, photo.height()), Sums(0, 0, 0),
        [&](const tbb::blocked_range<int>& rows, Sums sum) {
            for (int y = rows.begin(); y < rows.end(); ++y) {
                const Color* row = photo.colors().row(y);
                for (int x = 0; x < photo.width(); ++x) {
                    if (squaredDistance(row[x], pin) <= nearly && photo.counts(x, y)) {
                        sum += Sums(x, y, 1);
                    }
                }
            }
            return sum;
        },
        [](const Sums& left, const Sums& right) { return Sums(left + right); });
    const auto place = [&](std::int64_t sum, int length) {
        return features.position(sums[2] > 0 ? static_cast<int>(sum / sums[2]) : length / 2);
    };
    PixelPoint point = pointOf(pin, features.colorSpace);
    point[0] = place(sums[0], photo.width());
    point[1] = place(sums[1], photo.height());
    return point;
}

} // namespace

std::vector<float> withPins(std::vector<float> centres, const Settings& settings, const Photo& photo,
                            const Summary& summary)
{
    for (const Color pin : settings.pins) {
        std::ranges::copy(pointOfPin(pin, photo, settings.features.featuresOf(photo)),
                          std::back_inserter(centres));
    }
    const Eigen::Map<const Centres> start(centres.data(), std::ssize(centres) / summary.points.dimensions(),
                                          summary.points.dimensions());
    Agent agent{start};
    for (int step = 0; step < 10; ++step) {
        kMeansStep(summary.finest(), agent);
        agent.centres.bottomRows(std::ssize(settings.pins)) = start.bottomRows(std::ssize(settings.pins));
    }
    return {flat(agent.centres).begin(), flat(agent.centres).end()};
}

} // namespace swarmseg
