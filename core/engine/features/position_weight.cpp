// What position competes with is not the whole spread of the values, but what is left of it once the main
// classes are told apart. In a dim image or a drawing little is left, and a cluster gains more by halving the
// backdrop than by finding a faint object. So the weight falls with that remainder, and cutting a flat area
// in two pays less than splitting its noise.
#include "core/engine/features/position_weight.h"

#include "core/engine/features/cells.h"
#include "core/engine/features/feature_space.h"
#include "core/engine/features/pixel_sample.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace swarmseg {

namespace {

/// The root mean square distance of the points from the means of their cells, without the farthest hundredth.
double spreadWithinCells(std::span<float> points, std::size_t dimensions, int count)
{
    const Cells cells = splitIntoCells(points, dimensions, count);
    std::vector<double> squares;
    const float* point = points.data();
    for (std::size_t cell = 0; cell < cells.sizes.size(); ++cell) {
        for (auto left = static_cast<int>(cells.sizes[cell]); left > 0; --left, point += dimensions) {
            squares.push_back(std::inner_product(point, point + dimensions, &cells.means[cell * dimensions],
                                                 0.0, std::plus(),
                                                 [](double a, double b) { return (a - b) * (a - b); }));
        }
    }
    const auto end = squares.end() - std::ssize(squares) / 100;
    std::ranges::nth_element(squares, end);
    return std::sqrt(std::accumulate(squares.begin(), end, 0.0) / static_cast<double>(end - squares.begin()));
}

} // namespace

double suitablePositionWeight(const Photo& photo, int k)
{
    constexpr int samples = 4096;
    constexpr int mainClasses = 8;
    constexpr double spreadOfPhoto = 11; // Nearly every ordinary photo has more left than this.
    const PixelFeatures values = FeatureSpace{ColorSpace::Rgb, 0}.colorFeaturesOf(photo);
    std::vector<float> sample = samplePoints(photo, values, samples);
    if (sample.empty() || (k > mainClasses && splitIntoCells(sample, values.dimensions(), k).scatter == 0)) {
        return 0;
    }
    const double share =
        std::min(1.0, spreadWithinCells(sample, values.dimensions(), mainClasses) / spreadOfPhoto);
    // Rounded, so that it can be typed to repeat the run.
    return std::floor(1000 * FeatureSpace::usualPositionWeight * share * share) / 1000;
}

} // namespace swarmseg
