#include "core/engine/selection/fine_detail.h"

#include <algorithm>

namespace swarmseg {
namespace {

/// The surroundings reach this many pixels of the level each way, which is about two pieces.
constexpr int surroundingsRadius = 12;
/// A detail covers less than this share of them.
constexpr double detailShare = 0.15;
/// It differs from them by this many times what they usually differ among themselves, and by at least this.
constexpr int detailDeviations = 4;
constexpr int detailContrast = 24;

/// The counted pixels on a square grid.
std::vector<Color> colorsAround(const Photo& photo, cv::Point centre, int radius, int step)
{
    std::vector<Color> colors;
    for (int y = centre.y - radius * step; y <= centre.y + radius * step; y += step) {
        for (int x = centre.x - radius * step; x <= centre.x + radius * step; x += step) {
            if (x >= 0 && x < photo.width() && y >= 0 && y < photo.height() && photo.counts(x, y)) {
                colors.push_back(photo.colors().row(y)[x]);
            }
        }
    }
    return colors;
}

template <typename Measure>
int medianOf(const std::vector<Color>& colors, const Measure& measure)
{
    std::vector<int> values(colors.size());
    std::ranges::transform(colors, values.begin(), measure);
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

Color medianColorOf(const std::vector<Color>& colors)
{
    Color median{};
    for (std::size_t channel = 0; channel < median.size(); ++channel) {
        median[channel] =
            static_cast<std::uint8_t>(medianOf(colors, [&](Color color) { return color[channel]; }));
    }
    return median;
}

} // namespace

bool isFineDetail(const Photo& photo, cv::Point pixel, int level)
{
    const Color own = medianColorOf(colorsAround(photo, pixel, 1, 1));
    const std::vector<Color> around = colorsAround(photo, pixel, surroundingsRadius, 1 << level);
    const Color usual = medianColorOf(around);
    const int spread = medianOf(around, [&](Color color) { return squaredDistance(color, usual); });
    const auto alike = std::ranges::count_if(
        around, [&](Color color) { return squaredDistance(color, own) < squaredDistance(color, usual); });
    return squaredDistance(own, usual) >
               std::max(detailDeviations * detailDeviations * spread, detailContrast * detailContrast) &&
           static_cast<double>(alike) < detailShare * static_cast<double>(around.size());
}

} // namespace swarmseg
