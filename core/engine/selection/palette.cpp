#include "core/engine/selection/palette.h"

#include "core/engine/features/cells.h"
#include "core/engine/features/pixel_features.h"
#include "core/engine/features/pixel_sample.h"
#include "core/engine/kernels/label_pixels.h"
#include "core/engine/optimizers/agent.h"
#include "core/engine/selection/weights.h"

#include <algorithm>

namespace swarmseg {
namespace {

class HueStressedLab final : public Features {
public:
    std::size_t dimensions() const override { return lab_.dimensions(); }

    std::vector<float> emphasis() const override { return lab_.emphasis(); }

    void describe(const Photo& photo, const Tile& tile) const override
    {
        lab_.describe(photo, tile);
        for (const std::size_t axis : hueAxes) {
            Eigen::Map<Eigen::ArrayXf>(tile.points + axis * Tile::size, Tile::size) *= weights::hue;
            tile.lowest[axis] *= weights::hue;
            tile.highest[axis] *= weights::hue;
        }
    }

    std::vector<float> describe(const Photo& photo, std::span<const PixelPlace> places) const override
    {
        std::vector<float> points = lab_.describe(photo, places);
        for (std::size_t first = 0; first < points.size(); first += dimensions()) {
            for (const std::size_t axis : hueAxes) {
                points[first + axis] *= weights::hue;
            }
        }
        return points;
    }

private:
    static constexpr std::array<std::size_t, 2> hueAxes{Placing::axes + 1, Placing::axes + 2};

    PixelFeatures lab_{ColorSpace::Lab};
};

} // namespace

Palette paletteOf(const Photo& picture, int k)
{
    constexpr int samples = 7000;
    constexpr int steps = 6;
    const HueStressedLab features;
    const auto dimensions = static_cast<int>(features.dimensions());
    std::vector<float> sample = samplePoints(picture, features, samples);
    // The sample may miss a thing so small that it is all there is to select.
    sample.append_range(features.describe(picture, firstOfEachColor(picture, 1)));

    const Cells cells = splitIntoCells(sample, dimensions, k);
    const PointSet points(dimensions, sample, std::vector<double>(sample.size() / dimensions, 1));
    Agent clusters{Eigen::Map<const Centres>(cells.means.data(), std::ssize(cells.sizes), dimensions)};
    for (int step = 0; step < steps; ++step) {
        kMeansStep(points, clusters);
    }
    return {labelPixels(picture, features, flat(clusters.centres)).labels,
            static_cast<int>(cells.sizes.size())};
}

} // namespace swarmseg
